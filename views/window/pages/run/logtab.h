#pragma once

#include "models/session/servicerequests.h"
#include "views/widgets/controls/placeholder.h"
#include "views/widgets/lists/logview.h"
#include "views/window/pages/detailpane.h"
#include <QLineEdit>
#include <QShowEvent>
#include <QStackedLayout>
#include <QTimer>

namespace runboard {

/// One job's log, opened at its first real error, with search and a comparison with its last pass.
/// Nothing is fetched until the tab is on show.
class LogTab : public QWidget
{
    Q_OBJECT

public:
    LogTab(Queries &queries, ServiceRequests &requests);

    QWidget *tools() const { return m_tools; }
    /// `job` may be null.
    void setJob(const ScopePtr &scope, const ExplainedRunPtr &run, const Execution *job);
    void compareWhenLoaded(const Link &job);

signals:
    void placeRequested(const runboard::Place &place);

protected:
    void showEvent(QShowEvent *event) override;

private:
    void load();
    void find(bool backwards, int step);
    void showNextError();
    void compare();
    void compareWith(const Link &lastPass);
    void compareIfAsked();

    Queries &m_queries;
    ServiceRequests &m_requests;
    ScopePtr m_scope;
    ExplainedRunPtr m_run;
    const Execution *m_job = nullptr;
    /// The job, and whether it had ended, when its log was asked for.
    std::optional<std::pair<Link, bool>> m_loaded;
    std::optional<Link> m_toCompare;
    Request m_opening;
    Request m_searching;
    Request m_comparing;
    /// Searching a large log takes seconds, which must not hold up typing.
    QTimer m_typingPause;

    QStackedLayout *m_stack = new QStackedLayout(this);
    Placeholder *m_placeholder = new Placeholder;
    Label *m_title = new Label({}, Tone::Quiet, Label::Fit::Elide);
    LogView *m_view = new LogView;
    DetailPane *m_comparison;
    QLineEdit *m_search;
    Label *m_noMatch;
    QPushButton *m_nextError;
    QPushButton *m_compare;
    QWidget *m_tools = nullptr;
};

} // namespace runboard
