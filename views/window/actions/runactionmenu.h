#pragma once

#include "models/session/servicerequests.h"
#include "models/topics/output/document.h"
#include <QAction>
#include <QMenu>
#include <QWidget>

namespace runboard {

/// Re-running and cancelling, after a confirmation. What is not allowed is disabled, and says why.
class RunActionMenu : public QMenu
{
    Q_OBJECT

public:
    RunActionMenu(ServiceRequests &requests, QWidget *parent);

    /// `job` may be null.
    void setRun(const ScopePtr &scope, const ExplainedRunPtr &run, const Execution *job);

signals:
    /// What came of it.
    void reported(const QString &text);

private:
    QString obstacle(Action action) const;
    void ask(Action action);

    ServiceRequests &m_requests;
    ScopePtr m_scope;
    ExplainedRunPtr m_run;
    const Execution *m_job = nullptr;
    std::map<Action, QAction *> m_actions;
};

} // namespace runboard
