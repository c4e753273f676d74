#include "views/window/pages/run/runpage.h"

#include "models/topics/changes/runs.h"
#include "models/topics/jobs/annotations.h"
#include "models/topics/jobs/grouptext.h"
#include "models/topics/jobs/runtext.h"
#include "models/topics/jobs/timeline.h"
#include "models/topics/problems/failures.h"
#include "models/topics/problems/failuretext.h"
#include <QSignalBlocker>
#include <utility>

namespace runboard {
namespace {

} // namespace

RunPage::RunPage(Queries &queries, ServiceRequests &requests, ProjectEditor &editor)
    : m_queries(queries)
    , m_editor(editor)
    , m_watcher(queries, requests, RunWatcher::Artifacts::Fetch)
    , m_errors(new DetailPane(queries))
    , m_annotations(new ListPane(queries, Tr::tr("Annotations"), u"Annotations"_s))
    , m_pivot(new PivotPanel(editor))
    , m_tests(new TestsTab(queries, requests))
    , m_log(new LogTab(queries, requests))
    , m_actions(new RunActionMenu(requests, this))
    , m_jobPanel(new JobPanel(queries, false))
{
    m_stack->addWidget(m_placeholder);
    m_stack->addWidget(boxed(column(
        {buildHeader(), {new Panes(Qt::Horizontal, u"panes"_s, {{buildTabs(), 7}, {m_jobPanel, 3}}), 1}}, cardGap)));

    connect(&m_watcher, &RunWatcher::changed, this, &RunPage::refresh);
    connect(m_tabs, &Tabs::tabShown, this, &RunPage::refresh);
    connect(m_actions, &RunActionMenu::reported, this, &RunPage::reported);
    connect(m_jobPanel, &JobPanel::placeRequested, this, &RunPage::placeRequested);
    connect(m_jobPanel, &JobPanel::jobRequested, this, [this](const Link &link) { open(link); });
    connect(m_jobPanel, &JobPanel::closed, this, [this] { selectJob(std::nullopt); });
}

QWidget *RunPage::buildHeader()
{
    m_attempts = new Chooser(Tr::tr("Attempt"));
    m_browser = new QPushButton(Tr::tr("In browser"));
    connect(m_browser, &QPushButton::clicked, this, [this] { openInBrowser(m_watcher.run()->run.url); });
    connect(m_attempts, &Chooser::activated, this, [this] {
        m_attempt = m_attempts->currentData().toInt();
        m_job.reset();
        refresh();
    });
    m_await->setText(Tr::tr("Notify me when this run ends"));
    connect(m_await, &QCheckBox::clicked, this, &RunPage::setAwaited);
    auto *act = new QPushButton(Tr::tr("Re-run or cancel"));
    act->setMenu(m_actions);
    return new Card(column(
        {row({m_badge, {m_title, 1}, m_attempts, act, m_browser}, 10), row({{m_facts, 1}, m_await}), m_summary}));
}

void RunPage::setAwaited(bool awaited)
{
    constexpr qsizetype mostAwaitedRuns = 100;
    m_editor.editPreferences(
        m_scope->project().id, [key = attemptKey(m_watcher.run()->run), awaited](Preferences &preferences) {
            preferences.awaitedRuns.removeAll(key);
            if (awaited)
                preferences.awaitedRuns = QStringList{key} + preferences.awaitedRuns.mid(0, mostAwaitedRuns - 1);
        });
}

QWidget *RunPage::buildTabs()
{
    m_timeline->makeArrangeable(u"Timeline"_s);
    m_artifacts->makeArrangeable(u"Artifacts"_s);
    m_tabs->addTab(Tr::tr("Errors"), m_errors);
    m_tabs->addTab(Tr::tr("Timeline"), m_timeline, m_timelineNote);
    m_tabs->addTab(Tr::tr("Matrix"), m_pivot, m_pivot->tools());
    m_tabs->addTab(Tr::tr("Tests"), m_tests);
    m_tabs->addTab(Tr::tr("Log"), m_log, m_log->tools());
    m_tabs->addTab(Tr::tr("Artifacts"), m_artifacts);
    m_tabs->addTab(Tr::tr("Annotations"), m_annotations, m_annotationNote);
    m_timeline->addRowAction(Tr::tr("Open log"),
                             [this] { open(*m_timeline->currentRow()->place.run, Place::RunView::Log); });

    const auto choose = [this](const Link &link) { selectJob(link.job); };
    const auto chooseAt = [this](const Place &place) { selectJob(place.run->job); };
    connect(m_timeline, &TableView::placeRequested, this, chooseAt);
    connect(m_tests, &TestsTab::placeRequested, this, chooseAt);
    connect(m_pivot, &PivotPanel::setChosen, this, choose);
    connect(&m_pivot->view(), &HeatmapView::linkChosen, this, choose);
    connect(m_errors, &DetailPane::placeRequested, this, &RunPage::placeRequested);
    connect(m_log, &LogTab::placeRequested, this, &RunPage::placeRequested);
    connect(m_artifacts, &TableView::placeRequested, this, &RunPage::placeRequested);
    connect(m_annotations, &ListPane::placeRequested, this, &RunPage::placeRequested);
    return m_tabs;
}

void RunPage::setScope(const ScopePtr &scope)
{
    if (std::exchange(m_scope, scope) != scope)
        m_watcher.setScope(scope);
}

void RunPage::loadHistory(const QString &workflowId)
{
    if (const std::pair wanted(m_scope, workflowId); std::exchange(m_historyOf, wanted) == wanted)
        return;
    m_counting.start(m_queries.ask(&Index::passCounts, m_scope, workflowId), [this](const Result<PassCounts> &history) {
        m_history = history.value_or(PassCounts());
        refresh();
    });
}

void RunPage::open(const Link &link, Place::RunView view)
{
    if (m_watcher.id() != link.run) {
        m_attempt.reset();
        m_job.reset();
        m_errors->load({}, nullptr);
        m_annotations->forgetChoice();
        m_timeline->scrollToTop();
    }
    // Logs and test reports cost requests, so they are not fetched merely because their tab was left open.
    m_awaitsTab = view == Place::RunView::Summary && (m_watcher.id() != link.run || m_tabs->isShowing(m_annotations));
    m_awaitedJob = link.job;
    m_watcher.watch(link.run);
    if (view != Place::RunView::Summary)
        m_tabs->showTab(m_log);
    refresh();
    if (view == Place::RunView::Comparison)
        m_log->compareWhenLoaded(link);
}

void RunPage::close()
{
    m_watcher.watch(std::nullopt);
}

int RunPage::attempt() const
{
    return m_attempt.value_or(m_watcher.run()->shownAttempt);
}

void RunPage::refresh()
{
    const ExplainedRunPtr &run = m_watcher.run();
    if (!run) {
        m_stack->setCurrentWidget(m_placeholder);
        m_log->setJob(m_scope, nullptr, nullptr);
        m_tests->setRun({}, nullptr);
        if (m_watcher.problem().isEmpty())
            m_placeholder->setState({markOf(Outcome::Running), Tr::tr("Loading the run…")});
        else
            m_placeholder->setState(
                {markOf(Outcome::Unknown), Tr::tr("This run is not available"), m_watcher.problem()});
        return;
    }

    const Execution *awaited = m_awaitedJob ? run->find(*m_awaitedJob) : nullptr;
    if (awaited) {
        m_job = std::exchange(m_awaitedJob, std::nullopt);
        if (!awaited->isIn(attempt()))
            m_attempt = awaited->job.attempt;
    }
    loadHistory(run->run.workflowId);
    const block::Timeline timeline = timelineOf(*run, attempt(), m_scope->now);
    m_timeline->setTimeline(timeline);
    m_timelineNote->setText(dotted({timeline.pathNote, Tr::tr("thin: queued · thick: running")}));
    showHeader(*run, timeline.length);
    showErrors(run);
    showAnnotations(run);
    showArtifacts(run);
    m_tests->setRun(m_scope->project().id, run);
    m_timeline->setEmptyText(run->hasAllJobs() ? Tr::tr("This attempt has no jobs.") : missingParts(*run));
    m_pivot->setRun(run, attempt(), m_scope, m_history);
    // A log needs a job, and the first of the timeline is the worst.
    if (!m_job && m_tabs->isShowing(m_log) && !timeline.table.rows.empty())
        m_job = timeline.table.rows.front().place.run->job;
    selectJob(m_job);
    m_stack->setCurrentIndex(1);
    if (awaited)
        m_timeline->expand(m_timeline->currentIndex());
}

void RunPage::showHeader(const ExplainedRun &run, Seconds attemptLength)
{
    const Outcome outcome = attemptOutcome(run, m_attempt.value_or(run.run.attempt));
    m_badge->setBadge(markOf(outcome), outcomeText(outcome));
    m_title->setText(run.run.title.isEmpty() ? Tr::tr("(no title)") : run.run.title);
    m_facts->setText(runFacts(run, attempt() < run.run.attempt ? attemptLength : run.duration));
    m_summary->setSummary(summaryText(summarize(run, m_attempt.value_or(run.run.attempt))));
    m_browser->setVisible(isWebAddress(run.run.url));

    m_await->setEnabled(run.run.live);
    m_await->setToolTip(run.run.live ? QString() : Tr::tr("It has ended."));
    m_await->setChecked(run.run.live && m_scope->project().preferences.awaitedRuns.contains(attemptKey(run.run)));

    QList<Chooser::Choice> attempts;
    for (int number = run.run.attempt; number >= 1; --number)
        attempts.append({Tr::tr("Attempt %1 of %2").arg(number).arg(run.run.attempt), number,
                         markIcon(markOf(attemptOutcome(run, number)), *this)});
    m_attempts->setChoices(attempts, attempt());
    m_attempts->setVisible(attempts.size() > 1);
}

void RunPage::showErrors(const ExplainedRunPtr &run)
{
    const bool hasFailures = std::ranges::any_of(run->jobsOf(attempt()), isFailure, &Execution::outcome);
    const Execution *chosen = m_job ? run->find(*m_job) : nullptr;
    const QSignalBlocker refreshedHere(m_tabs);
    if (std::exchange(m_awaitsTab, false) || (!hasFailures && m_tabs->isShowing(m_errors)))
        m_tabs->showTab(hasFailures && (!chosen || isFailure(chosen->outcome)) ? static_cast<QWidget *>(m_errors)
                                                                               : m_timeline);
    m_tabs->setOffered(m_errors, hasFailures);
    if (!m_tabs->isShowing(m_errors))
        return;
    m_errors->load(run->run.id.value, [scope = m_scope, run, shown = attempt()](Index &index, size_t /*most*/) {
        constexpr size_t mostErrors = 40;
        Detail detail{.scope = scope};
        return addRunFailures(detail, index, scope, run, shown, mostErrors).map([&] { return detail.shared(); });
    });
}

void RunPage::showAnnotations(const ExplainedRunPtr &run)
{
    if (!m_tabs->isShowing(m_annotations))
        return;
    const std::vector<AnnotationGroup> groups = AnnotationTally::of(*run).ranked();
    const QString tally =
        run->run.attempt > 1 ? Tr::tr("%1, over all attempts").arg(annotationTally(groups)) : annotationTally(groups);
    QString missing = missingParts(*run);
    if (!missing.isEmpty())
        missing = dotted({missing, m_watcher.isFetching() ? Tr::tr("Fetching…") : m_watcher.problem()});
    m_annotations->setTable(annotationTable(groups, m_scope));
    m_annotations->list().setEmptyText(missing.isEmpty() ? Tr::tr("It has no annotations.") : missing);
    m_annotationNote->setText(groups.empty() ? QString() : dotted({tally, missing}));
}

void RunPage::showArtifacts(const ExplainedRunPtr &run)
{
    const QString whyUnknown = m_watcher.isFetching()
        ? Tr::tr("Fetching…")
        : Tr::tr("The artifacts are not known. %1").arg(m_watcher.problem());
    m_artifacts->setTable(artifactTable(run->run.artifacts.value_or(std::vector<Artifact>())));
    m_artifacts->setEmptyText(run->run.artifacts ? Tr::tr("None are listed. Artifacts that have expired are not.")
                                                 : whyUnknown);
}

void RunPage::selectJob(std::optional<JobId> job)
{
    const ExplainedRunPtr &run = m_watcher.run();
    const Execution *execution = job ? run->find(*job) : nullptr;
    m_job = job;
    m_jobPanel->setVisible(execution && !m_tabs->isShowing(m_log) && !m_tabs->isShowing(m_annotations));
    m_log->setJob(m_scope, run, execution);
    m_actions->setRun(m_scope, run, execution);
    if (execution)
        m_jobPanel->setJob(*m_scope, run, *execution, m_history);
    m_pivot->showJob(job);
    const Table::Row *current = m_timeline->currentRow();
    if (!job)
        m_timeline->setCurrentIndex({});
    else if (!current || current->place.run->job != job)
        m_timeline->setCurrentKey(QString::number(qint64(*job)));
}

} // namespace runboard
