#pragma once

#include "models/session/runwatcher.h"
#include "views/widgets/controls/tabs.h"
#include "views/widgets/lists/timelineview.h"
#include "views/window/actions/runactionmenu.h"
#include "views/window/pages/listpane.h"
#include "views/window/pages/run/jobpanel.h"
#include "views/window/pages/run/logtab.h"
#include "views/window/pages/run/pivotpanel.h"
#include "views/window/pages/run/teststab.h"
#include <QCheckBox>

namespace runboard {

/// One run: what happened, what its jobs said, and how they went.
class RunPage : public QWidget
{
    Q_OBJECT

public:
    RunPage(Queries &queries, ServiceRequests &requests, ProjectEditor &editor);

    /// That of the run's project; null while it is not known.
    void setScope(const ScopePtr &scope);

    void open(const Link &link, Place::RunView view = Place::RunView::Summary);
    void close();
    /// Null until it has loaded.
    const ExplainedRunPtr &run() const { return m_watcher.run(); }
    /// Null unless a log is on show.
    QWidget *search() const { return m_log->isVisible() ? m_log->tools() : nullptr; }

signals:
    void placeRequested(const runboard::Place &place);
    /// What came of an action.
    void reported(const QString &text);

private:
    QWidget *buildHeader();

    QWidget *buildTabs();

    void refresh();
    void loadHistory(const QString &workflowId);
    void showHeader(const ExplainedRun &run, Seconds attemptLength);
    void setAwaited(bool awaited);
    void showErrors(const ExplainedRunPtr &run);
    void showAnnotations(const ExplainedRunPtr &run);
    void showArtifacts(const ExplainedRunPtr &run);
    void selectJob(std::optional<JobId> job);
    int attempt() const;

    Queries &m_queries;
    ProjectEditor &m_editor;
    ScopePtr m_scope;
    PassCounts m_history;
    /// The scope and the workflow that `m_history` was asked for.
    std::pair<ScopePtr, QString> m_historyOf;
    Request m_counting;
    RunWatcher m_watcher;
    /// Absent for the latest.
    std::optional<int> m_attempt;
    std::optional<JobId> m_job;
    /// The job that a link asked for, until its run has loaded.
    std::optional<JobId> m_awaitedJob;

    /// The run has just been opened, and its tab is chosen once it has loaded.
    bool m_awaitsTab = false;
    Label *m_timelineNote = new Label({}, Tone::Quiet, Label::Fit::Elide);

    QStackedLayout *m_stack = new QStackedLayout(this);
    Placeholder *m_placeholder = new Placeholder;
    Badge *m_badge = new Badge;
    Label *m_title = (new Label({}, Tone::Plain, Label::Fit::Elide))->strong(1.2);
    Label *m_facts = new Label({}, Tone::Quiet, Label::Fit::Wrap);
    SummaryLabel *m_summary = new SummaryLabel;
    Chooser *m_attempts = nullptr;
    QPushButton *m_browser = nullptr;
    QCheckBox *m_await = new QCheckBox;
    Label *m_annotationNote = new Label({}, Tone::Quiet, Label::Fit::Elide);
    DetailPane *m_errors;
    ListPane *m_annotations;
    Tabs *m_tabs = new Tabs;
    TimelineView *m_timeline = new TimelineView;
    PivotPanel *m_pivot;
    TestsTab *m_tests;
    LogTab *m_log;
    RunActionMenu *m_actions;

    TableView *m_artifacts = new TableView(Tr::tr("Artifacts"));
    JobPanel *m_jobPanel;
};

} // namespace runboard
