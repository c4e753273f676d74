#pragma once

#include "models/domain/projects/links.h"
#include "models/items/heatmapmodel.h"

namespace runboard {

/// What a table or a heatmap shows, detached from its model. All text is printable, and still to be escaped.
struct Table
{
    struct Cell
    {
        QString text;
        QString note;
        Mark mark;
        Tone tone = Tone::Plain;
        bool isHeader = false;
        bool isNumber = false;
        /// How many columns it takes; the cells that it covers have 0.
        int span = 1;
        /// Of a heatmap's cell.
        std::optional<Heat> heat;
        QString description;
        /// For a report that can show them.
        QList<Anchor> links;

        /// With its mark as a character, and its note.
        QString plainText() const;
    };
    using Row = QList<Cell>;

    /// One, or for a heatmap as many as its columns have levels.
    QList<Row> headers;
    QList<Row> rows;
    /// Of a heatmap: how many columns on the left are headers.
    int sideColumns = 0;
    bool isHeatmap = false;
    /// Rows that were left out.
    qsizetype omitted = 0;

    qsizetype columnCount() const { return (rows.isEmpty() ? headers : rows).value(0).size(); }
    Table limitedTo(qsizetype most) const;
    /// A wide heatmap as several, each with the headers of the side.
    QList<Table> slices(int mostColumns) const;
    /// With one row of headers.
    QList<QStringList> plainRows() const;
    /// Tab-separated, safe to paste into a spreadsheet.
    QString clipboardText() const;
};

/// `isOpen` says whose children are included. With no `columns`, all.
Table tableOf(const QAbstractItemModel &model, QList<int> columns = {},
              const std::function<bool(const QModelIndex &)> &isOpen = {});
/// A compact one has marks only.
Table heatmapTable(const HeatmapModel &model, bool compact);

QString glyphText(Glyph glyph);
/// A spreadsheet would run what begins like a formula, so that gains an apostrophe.
QString inertCell(const QString &text);

} // namespace runboard
