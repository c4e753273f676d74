#pragma once

#include "models/workspace/workspace.h"

#include <QMenu>

namespace runboard {

/// Re-running and cancelling, after a confirmation. What is not allowed is disabled, and says why.
class ActionMenu : public QMenu
{
    Q_OBJECT

public:
    ActionMenu(Workspace &workspace, QWidget *parent);

    /// `job` may be null.
    void setRun(const RunPtr &run, const Execution *job);

signals:
    /// What came of it.
    void reported(const QString &text);

private:
    QString obstacle(Action action) const;
    void ask(Action action);

    Workspace &m_workspace;
    RunPtr m_run;
    const Execution *m_job = nullptr;
    std::map<Action, QAction *> m_actions;
};

} // namespace runboard
