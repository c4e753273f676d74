#pragma once

#include "models/items/workflowstripmodel.h"
#include "views/widgets/lists/itemtree.h"

namespace runboard {

/// Workflows with their recent runs as small tiles.
class WorkflowStrips : public ItemTree
{
    Q_OBJECT

public:
    explicit WorkflowStrips(WorkflowStripModel *model);

signals:
    /// The run chosen with the pointer or the arrow keys, or else the workflow's latest.
    void runActivated(runboard::ProjectId project, const runboard::Link &link);

protected:
    bool viewportEvent(QEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void paintEvent(QPaintEvent *event) override;

private:
    /// Newest first.
    std::vector<std::pair<QRect, const RunListItem *>> tilesOf(const QModelIndex &row) const;
    const RunListItem *runAt(QPoint position) const;
    bool isChosen(const RunListItem *run) const;
    void stepBack(int steps);

    const WorkflowStripModel *m_model;
    std::optional<RunId> m_chosen;
};

} // namespace runboard
