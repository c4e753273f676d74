#include "views/window/pages/run/runpage.h"

#include "models/analysis/runs/runsummary.h"
#include "models/domain/base/text.h"
#include "models/domain/projects/notice.h"
#include "models/items/sortproxy.h"
#include "models/wording/grouptext.h"
#include "models/wording/runtext.h"
#include "views/widgets/controls/layouts.h"
#include "views/widgets/lists/panes.h"

namespace runboard {
namespace {

QString runFacts(const ExplainedRun &explained, std::optional<Seconds> duration)
{
    const Run &run = explained.run;
    QString start =
        run.pullRequest ? Tr::tr("pull request #%1").arg(*run.pullRequest) : QString(run.event).replace(u'_', u' ');
    if (!run.actor.isEmpty())
        start = Tr::tr("%1 by %2").arg(start, run.actor);
    QStringList facts{explained.label(), start, run.branchLabel(), run.shortCommit(), dateTimeText(run.created)};
    if (duration)
        facts.append(durationText(*duration));
    if (run.artifacts)
        facts.append(run.artifacts->empty() ? Tr::tr("no artifacts")
                                            : Tr::tr("%n artifacts", nullptr, int(run.artifacts->size())));
    return printable(dotted(facts));
}

} // namespace

RunPage::RunPage(Queries &queries, ServiceRequests &requests, ProjectEditor &editor)
    : m_queries(queries)
    , m_editor(editor)
    , m_watcher(queries, requests, RunWatcher::Artifacts::Fetch)
    , m_pivot(new PivotPanel(editor))
    , m_tests(new TestsTab(queries, requests))
    , m_log(new LogTab(queries, requests))
    , m_actions(new ActionMenu(requests, this))
    , m_jobPanel(new RememberingJobPanel(JobPanel::Place::RunPage, queries))
{
    m_annotationCard = buildAnnotations();
    m_stack->addWidget(m_placeholder);
    m_stack->addWidget(boxed(column({buildHeader(),
                                     m_annotationCard,
                                     {new Panes(Qt::Horizontal, u"panes"_s, {{buildTabs(), 7}, {m_jobPanel, 3}}), 1}},
                                    cardGap)));
    connect(&m_watcher, &RunWatcher::changed, this, &RunPage::refresh);
    connect(m_tabs, &Tabs::tabShown, this, &RunPage::refresh);
    connect(m_actions, &ActionMenu::reported, this, &RunPage::reported);
    connect(m_jobPanel, &JobPanel::logRequested, this, &RunPage::openLog);
    connect(m_jobPanel, &JobPanel::comparisonRequested, this, &RunPage::openComparison);
    connect(m_jobPanel, &JobPanel::jobRequested, this, &RunPage::open);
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
    m_await->setText(Tr::tr("Tell me when this run ends"));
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

QWidget *RunPage::buildAnnotations()
{
    m_annotations = new ItemTree(&m_annotationModel, Tr::tr("Annotations"), {AnnotationModel::MessageColumn});
    m_annotations->setHeaderHidden(true);
    m_annotations->fitToRows(5);
    for (const int hidden : {AnnotationModel::CountColumn, AnnotationModel::RunsColumn,
                             AnnotationModel::FirstSeenColumn, AnnotationModel::LastSeenColumn})
        m_annotations->hideColumn(hidden);
    connect(m_annotations, &ItemTree::linkActivated, this, &RunPage::open);
    return new Card(
        column({row({(new Label(Tr::tr("Annotations")))->strong(), {m_annotationNote, 1}}), m_annotations}, 6));
}

QWidget *RunPage::buildTabs()
{
    m_artifacts = new ItemTree(new SortProxy(&m_artifactModel, &m_artifactModel), Tr::tr("Artifacts"),
                               {ArtifactModel::NameColumn});
    m_artifacts->makeArrangeable(u"Artifacts"_s);
    m_artifacts->setRootIsDecorated(false);
    m_tabs->addTab(Tr::tr("Timeline"), m_timeline, m_timelineNote);
    m_tabs->addTab(Tr::tr("Matrix"), m_pivot, m_pivot->tools());
    m_tabs->addTab(Tr::tr("Tests"), m_tests);
    m_tabs->addTab(Tr::tr("Log"), m_log, m_log->tools());
    m_tabs->addTab(Tr::tr("Artifacts"), m_artifacts);

    m_timeline->addRowAction(Tr::tr("Open log"), [this] {
        if (const QVariant link = m_timeline->currentIndex().data(LinkRole); link.isValid())
            openLog(link.value<Link>());
    });
    const auto choose = [this](const Link &link) { selectJob(link.job); };
    connect(m_timeline, &ItemTree::linkActivated, this, choose);
    connect(m_pivot, &PivotPanel::linkChosen, this, choose);
    connect(m_tests, &TestsTab::linkActivated, this, choose);
    connect(m_artifacts, &ItemTree::clicked, this,
            [](const QModelIndex &index) { openInBrowser(index.data(UrlRole).toString()); });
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

void RunPage::open(const Link &link)
{
    const bool isAnother = m_watcher.id() != link.run;
    if (isAnother) {
        m_attempt.reset();
        m_job.reset();
        m_annotations->collapseAll();
        m_timeline->scrollToTop();
    }
    m_awaitedJob = link.job;
    m_watcher.watch(link.run);
    // Logs and test reports cost requests, so they are not fetched merely because their tab was left open.
    if (isAnother && (m_tabs->isShowing(m_log) || m_tabs->isShowing(m_tests)))
        m_tabs->showTab(m_timeline);
    refresh();
}

void RunPage::openLog(const Link &link)
{
    open(link);
    m_tabs->showTab(m_log);
}

void RunPage::openComparison(const Link &link)
{
    openLog(link);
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
    m_timelineModel.setRun(run, attempt(), m_scope->now);
    m_timelineNote->setText(dotted({m_timelineModel.pathNote(), Tr::tr("thin: queued · thick: running")}));
    showHeader(*run);
    showAnnotations(run);
    showArtifacts(run);
    m_tests->setRun(m_scope->project().id, run);
    m_timeline->setEmptyText(run->hasAllJobs() ? Tr::tr("This attempt has no jobs.") : missingParts(*run));
    m_pivot->setRun(run, attempt(), m_scope, m_history);
    // A log needs the room, and a job: the first of the timeline is the worst.
    m_annotationCard->setVisible(!m_tabs->isShowing(m_log));
    if (!m_job && m_tabs->isShowing(m_log))
        m_job = m_timelineModel.index(0, 0).data(LinkRole).value<Link>().job;
    selectJob(m_job);
    m_stack->setCurrentIndex(1);
    if (awaited)
        m_timeline->expand(m_timeline->currentIndex());
}

void RunPage::showHeader(const ExplainedRun &run)
{
    const Outcome outcome = attemptOutcome(run, m_attempt.value_or(run.run.attempt));
    m_badge->setBadge(markOf(outcome), outcomeText(outcome));
    m_title->setText(run.run.title.isEmpty() ? Tr::tr("(no title)") : run.run.title);
    m_facts->setText(runFacts(run, attempt() < run.run.attempt ? m_timelineModel.length() : run.duration));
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

void RunPage::showAnnotations(const ExplainedRunPtr &run)
{
    const std::vector<AnnotationGroup> groups = AnnotationTally::of(*run).ranked();
    m_annotationModel.setGroups(groups, m_scope->now);
    m_annotations->setVisible(!groups.empty());

    QStringList notes{missingParts(*run)};
    if (!notes.first().isEmpty())
        notes.append(m_watcher.isFetching() ? Tr::tr("Fetching…") : m_watcher.problem());
    if (!groups.empty() || notes.first().isEmpty())
        notes.prepend(groups.empty()             ? Tr::tr("none")
                          : run->run.attempt > 1 ? Tr::tr("%1, over all attempts").arg(annotationTally(groups))
                                                 : annotationTally(groups));
    m_annotationNote->setText(dotted(notes));
}

void RunPage::showArtifacts(const ExplainedRunPtr &run)
{
    const QString whyUnknown = m_watcher.isFetching()
        ? Tr::tr("Fetching…")
        : Tr::tr("The artifacts are not known. %1").arg(m_watcher.problem());
    m_artifactModel.setArtifacts(run->run.artifacts.value_or(std::vector<Artifact>()));
    m_artifacts->setEmptyText(run->run.artifacts ? Tr::tr("None are listed. Artifacts that have expired are not.")
                                                 : whyUnknown);
}

void RunPage::selectJob(std::optional<JobId> job)
{
    const ExplainedRunPtr &run = m_watcher.run();
    const Execution *execution = job ? run->find(*job) : nullptr;
    m_job = job;
    m_jobPanel->setVisible(execution && !m_tabs->isShowing(m_log));
    m_log->setJob(m_scope, run, execution);
    m_actions->setRun(m_scope, run, execution);
    if (execution)
        m_jobPanel->showJob(m_scope->project().id, run, *execution, m_history);
    m_pivot->showJob(job);
    const QModelIndex index = execution ? m_timelineModel.indexOf(*job) : QModelIndex();
    if (m_timeline->currentIndex().data(LinkRole).value<Link>().job != job)
        m_timeline->showRow(index);
}

} // namespace runboard
