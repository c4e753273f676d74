#pragma once

#include "models/analysis/heatmaps/heatgrid.h"
#include "models/items/roles.h"
#include <QAbstractTableModel>
#include <QVariant>

namespace runboard {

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
        DepthRole,
    };

    using QAbstractTableModel::QAbstractTableModel;

    /// Indexes follow their row and column by key.
    void setGrid(HeatGrid grid);
    void setMeasure(Measure measure);
    Measure measure() const { return m_measure; }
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

    HeatGrid m_grid;

    Measure m_measure = Measure::Outcome;
    /// What views have been told. During a refresh it can be more than the grid holds.
    int m_rows = 0;
    int m_columns = 0;
};

} // namespace runboard
