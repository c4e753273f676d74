#pragma once

#include "models/items/heatmapmodel.h"
#include "views/drawing/theme.h"
#include "views/widgets/charts/nestedheader.h"
#include "views/widgets/controls/legend.h"
#include <QResizeEvent>
#include <QTableView>

namespace runboard {

/// A heatmap whose cells grow to fill the room that it has.
class HeatmapView : public QTableView
{
    Q_OBJECT

public:
    enum class Kind {
        /// Large cells with figures, under nested headers.
        Pivot,
        /// Small cells, with the newest column kept in view.
        History,
        /// Small cells under columns that fold.
        Commits,
    };

    HeatmapView(Kind kind, const QString &name);

    HeatmapModel &heatmap() { return m_model; }
    void setGrid(HeatGrid grid);
    /// Selects that job's cell, or none, without signalling.
    void showJob(const std::optional<Link> &link);
    void scrollToNewest();

    QSize sizeHint() const override;

signals:
    /// By a click or the arrow keys.
    void linkChosen(const runboard::Link &link);
    /// By a double click or Enter.
    void linkActivated(const runboard::Link &link);
    /// By a click on a heading, or Enter in its row or column.
    void foldToggled(const QString &key);
    /// By a click on the header of a row that is no heading.
    void rowChosen(const QString &key);

protected:
    void resizeEvent(QResizeEvent *event) override;
    void updateGeometries() override;
    void currentChanged(const QModelIndex &current, const QModelIndex &previous) override;

private:
    /// Returns whether it is a heading.
    bool toggleFold(const HeatGrid::Header &header);
    void fitCells();
    int tallestRow() const;

    Kind m_kind;
    HeatmapModel m_model;
    NestedHeader *m_top;
    NestedHeader *m_side;
    bool m_quiet = false;
    bool m_followsNewest = true;
};

QList<Legend::Entry> heatLegend(Measure measure, const HeatGrid &grid, const Theme &theme);

} // namespace runboard
