#pragma once

#include "models/analysis/overview/overview.h"
#include "views/widgets/lists/tableview.h"

namespace runboard {

/// Workflows with their recent runs as small tiles.
class WorkflowStrips : public TableView
{

public:
    WorkflowStrips();

    void setStrips(std::span<const WorkflowStrip> strips, Time now);
    const WorkflowStrip &stripAt(const QModelIndex &index) const { return m_strips.at(rowAt(index).key); }

protected:
    /// The run chosen with the pointer or the arrow keys, or else the workflow's latest.
    Place placeAt(const QModelIndex &index) const override;
    bool viewportEvent(QEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void paintEvent(QPaintEvent *event) override;

private:
    /// Newest first.
    std::vector<std::pair<QRect, const RunListItem *>> tilesOf(const QModelIndex &row) const;
    const RunListItem *runAt(QPoint position) const;
    bool isChosen(const RunListItem *run) const;
    void stepBack(int steps);

    std::map<QString, WorkflowStrip> m_strips;
    std::optional<RunId> m_chosen;
};

} // namespace runboard
