#pragma once

#include "models/analysis/heatmaps/heatgrid.h"
#include "models/items/roles.h"

#include <QAbstractTableModel>

namespace runboard {

/// How to draw one cell of a heatmap.
struct Heat
{
    Mark mark;
    /// Where it lies on the measure's scale, from 0 to 1. Without one, the mark's tone colours it.
    std::optional<double> level;
    Tone scale = Tone::Accent;
};

class HeatmapModel : public QAbstractTableModel
{
public:
    enum Roles {
        /// A Heat; nothing for a gap.
        HeatRole = FirstOwnRole,
        /// Whether an empty cell stands for a job that did not run, and is not just the end of a list.
        GapRole,
        /// Of a header: its labels, outermost first.
        LevelsRole,
        /// Of a header: a HeatGrid::Fold.
        FoldRole,
    };

    using QAbstractTableModel::QAbstractTableModel;

    /// Indexes follow their row and column by key.
    void setGrid(HeatGrid grid);
    void setMeasure(Measure measure);
    const HeatGrid &grid() const { return m_grid; }
    QModelIndex indexOf(const Link &link) const;

    int rowCount(const QModelIndex &parent = {}) const override;
    int columnCount(const QModelIndex &parent = {}) const override;
    QVariant data(const QModelIndex &index, int role = Qt::DisplayRole) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role = Qt::DisplayRole) const override;

private:
    void resize(int rows, int columns);
    void announceAll();
    QVariant gapData(const ExplainedRun *run, int role) const;
    Heat heatOf(const HeatGrid::Cell &cell) const;
    QString figureOf(const HeatGrid::Cell &cell) const;

    HeatGrid m_grid;

    Measure m_measure = Measure::Outcome;
    /// What views have been told. During a refresh it can be more than the grid holds.
    int m_rows = 0;
    int m_columns = 0;
};

} // namespace runboard
