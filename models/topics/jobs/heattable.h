#pragma once

#include "models/analysis/heatmaps/heatgrid.h"
#include "models/topics/output/mark.h"

namespace runboard {

/// How to draw one cell of a heatmap.
struct Heat
{
    Mark mark;
    /// Where it lies on the measure's scale, from 0 to 1. Without one, the mark's tone colours it.
    std::optional<double> level;
    Tone scale = Tone::Accent;
};

Heat heatOf(const HeatGrid &grid, const HeatGrid::Cell &cell, Measure measure);
/// What is written in the cell, and what its tooltip says.
QString figureOf(const HeatGrid::Cell &cell, Measure measure);
QString cellDescription(const HeatGrid::Cell &cell);

/// A heatmap for paper or the clipboard. All text is printable, and still to be escaped.
struct HeatTable
{
    struct Cell
    {
        QString text;
        QString note;
        bool isHeader = false;
        /// How many columns it takes; the cells that it covers have 0.
        int span = 1;
        std::optional<Heat> heat;
        QString description;

        /// With its mark as a character, and its note.
        QString plainText() const;
    };
    using Row = QList<Cell>;

    /// As many as its columns have levels.
    QList<Row> headers;
    QList<Row> rows;
    /// How many columns on the left are headers.
    int sideColumns = 0;

    /// A compact one has marks only.
    static HeatTable of(const HeatGrid &grid, bool isCompact, Measure measure = Measure::Outcome);

    qsizetype columnCount() const { return (rows.isEmpty() ? headers : rows).value(0).size(); }
    /// A wide heatmap as several, each with the headers of the side.
    QList<HeatTable> slices(int mostColumns) const;
    /// With one row of headers.
    QList<QStringList> plainRows() const;
};

} // namespace runboard
