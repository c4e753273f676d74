#pragma once

#include "models/items/workflowstripmodel.h"
#include "views/widgets/itemtree.h"

namespace runboard {

/// Workflows with their recent runs as small tiles.
class WorkflowStrips : public ItemTree
{
    Q_OBJECT

public:
    explicit WorkflowStrips(WorkflowStripModel *model);

signals:
    /// The run under the pointer, or else the workflow's latest.
    void runActivated(runboard::ProjectId project, const runboard::Link &link);

protected:
    bool viewportEvent(QEvent *event) override;

private:
    RunPtr runAt(QPoint position) const;

    const WorkflowStripModel *m_model;
    RunPtr m_pressed;
};

} // namespace runboard
