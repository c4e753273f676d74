#include "views/window/pages/matrixpage.h"

#include "models/analysis/heatmaps/historygrid.h"
#include "models/domain/base/text.h"
#include "models/domain/projects/watched.h"
#include "models/wording/findingtext.h"
#include "models/wording/runtext.h"
#include "models/wording/verdicttext.h"
#include "views/drawing/heatcolours.h"
#include "views/widgets/controls/layouts.h"

#include <QEvent>

namespace runboard {
namespace {

constexpr size_t runsInTheFirstHistory = 100;

QList<Legend::Entry> historyLegend(Measure measure, const HeatGrid &grid, const Theme &theme)
{
    const auto key = [](const QString &text, Mark mark) {
        return Legend::Entry{.text = text, .key = Legend::Entry::Key::Mark, .mark = mark};
    };
    const auto scale = [&](Tone tone, const QString &low, const QString &high) {
        return QList<Legend::Entry>{{.text = low, .colour = heatColours({{}, 0.05, tone}, theme).fill},
                                    {.text = high, .colour = heatColours({{}, 1.0, tone}, theme).fill}};
    };
    switch (measure) {
    case Measure::FailureRate:
        return scale(Tone::Bad, Tr::tr("few"), Tr::tr("all of its last ten results failed"));
    case Measure::Duration:
        return scale(Tone::Accent, Tr::tr("quick"), Tr::tr("%1 or more").arg(durationText(grid.longDuration)));
    case Measure::QueueTime:
        return scale(Tone::Accent, Tr::tr("no wait"), Tr::tr("%1 or more").arg(durationText(grid.longQueue)));
    case Measure::Outcome:
        break;
    }
    return {key(Tr::tr("passed"), markOf(Outcome::Passed)), key(Tr::tr("failed"), markOf(Outcome::Failed)),
            key(Tr::tr("timed out"), markOf(Outcome::TimedOut)), key(Tr::tr("flaky"), flakyMark),
            key(Tr::tr("cancelled"), markOf(Outcome::Cancelled))};
}

/// Of the matrix on show alone.
QString verdictOf(const ExplainedRun &run, const JobSet &set)
{
    std::vector<JobResult> results;
    results.reserve(set.jobs.size());
    for (const Execution *job : set.jobs)
        results.push_back({job->job.name, job->outcome});
    Verdict verdict = verdictOn(results, *run.layout);
    if (verdict.spared.isEmpty())
        verdict.passing = 0;
    const auto failed = int(std::ranges::count_if(set.jobs, isFailure, &Execution::outcome));
    return printable(verdict.hasPattern() ? verdictSentence(verdict)
                                          : Tr::tr("%1 of %n jobs failed", nullptr, int(set.jobs.size()))
                                                .arg(failed > 0 ? numberText(failed) : Tr::tr("None")));
}

} // namespace

MatrixPage::MatrixPage(Queries &queries, ServiceRequests &requests, ProjectEditor &editor)
    : Page(queries)
    , m_watcher(queries, requests, RunWatcher::Artifacts::Skip)
    , m_measure(new Chooser(Tr::tr("Colour"), Tr::tr("Colour")))
    , m_latestButton(linkButton(Tr::tr("Back to the latest")))
    , m_pivot(new PivotPanel(editor))
    , m_jobPanel(new RememberingJobPanel(JobPanel::Place::Elsewhere, queries))
    , m_allBranches(linkButton(Tr::tr("All branches")))
    , m_earlier(linkButton(Tr::tr("Earlier runs")))
    , m_history(new HeatmapView(HeatmapView::Kind::History, Tr::tr("History of jobs")))
    , m_workflows(new HeatmapView(HeatmapView::Kind::Pivot, Tr::tr("Latest results by workflow")))
{
    m_measure->setChoices({{Tr::tr("outcome"), int(Measure::Outcome)},
                           {Tr::tr("failure rate"), int(Measure::FailureRate)},
                           {Tr::tr("duration"), int(Measure::Duration)},
                           {Tr::tr("queue time"), int(Measure::QueueTime)}},
                          {});
    QPushButton *open = linkButton(Tr::tr("Run details"));
    m_banner->setContent(column({row({{m_summary, 1}, m_latestButton, open}), m_glance}, 4));
    connect(m_glance, &RunGlance::linkChosen, this, &MatrixPage::pin);
    m_banner->layout()->setContentsMargins(16, 9, 10, 9);
    connect(open, &QPushButton::clicked, this, [this] { emit linkActivated({m_chosen->run.id}); });
    m_jobPanel->setMinimumHeight(fontMetrics().height() * 18);
    auto *run = new Panes(Qt::Horizontal, u"job panes"_s, {{buildPivot(), 7}, {m_jobPanel, 3}});
    m_panes = new Panes(Qt::Vertical, u"panes"_s, {{run}, {buildHistory(), 1}});
    setLayout(column({m_banner, {m_panes, 1}}, cardGap));
    connect(m_panes, &QSplitter::splitterMoved, this, &MatrixPage::limitPivot);

    connect(m_measure, &Chooser::currentIndexChanged, this, &MatrixPage::updateMeasure);
    connect(&m_watcher, &RunWatcher::changed, this, &MatrixPage::showRun);
    connect(m_jobPanel, &JobPanel::linkActivated, this, &Page::linkActivated);
    connect(m_jobPanel, &JobPanel::logRequested, this, &Page::logRequested);
    connect(m_jobPanel, &JobPanel::comparisonRequested, this, &Page::comparisonRequested);
    connect(m_jobPanel, &JobPanel::jobRequested, this, &MatrixPage::pin);
    connect(m_latestButton, &QPushButton::clicked, this, [this] {
        m_pinned.reset();
        reload();
        m_history->scrollToNewest();
    });
}

QWidget *MatrixPage::buildPivot()
{
    connect(m_pivot, &PivotPanel::linkChosen, this, &MatrixPage::pin);
    connect(m_pivot, &PivotPanel::linkActivated, this, &Page::linkActivated);

    return new Card(column({new FoldingRow(row({{m_verdict, 1}}), row({m_pivot->tools()})), {m_pivot, 1}}, 4));
}

QWidget *MatrixPage::buildHistory()
{
    for (HeatmapView *view : {m_history, m_workflows}) {
        connect(view, &HeatmapView::linkChosen, this, &MatrixPage::pin);
        connect(view, &HeatmapView::linkActivated, this, &Page::linkActivated);
        view->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
        view->setMinimumHeight(fontMetrics().height() * 6);
    }
    connect(m_history, &HeatmapView::foldToggled, this, [this](const QString &key) {
        if (!m_toggledFolds.remove(key))
            m_toggledFolds.insert(key);
        showHistory();
    });
    connect(m_allBranches, &QPushButton::clicked, this, &MatrixPage::reload);
    connect(m_earlier, &QPushButton::clicked, this, [this] {
        m_mostRuns = 2 * m_history->heatmap().grid().columns.size();
        reload();
    });
    m_allBranches->setCheckable(true);
    m_tabs->addTab(Tr::tr("History"), m_history, boxed(row({m_historyNote, m_legend, m_earlier, m_allBranches}, 16)));
    m_tabs->addTab(Tr::tr("Workflows"), m_workflows);
    m_tabs->setOffered(m_workflows, false);
    return m_tabs;
}

void MatrixPage::resizeEvent(QResizeEvent *event)
{
    Page::resizeEvent(event);
    limitPivot();
}

void MatrixPage::limitPivot()
{
    // A tall matrix scrolls, and leaves room for the history.
    m_pivot->setMaximumHeight(
        m_panes->isDragged() ? QWIDGETSIZE_MAX : std::max(height() * 38 / 100, height() - fontMetrics().height() * 30));
}

void MatrixPage::reload()
{
    const MatrixChoice choice{m_pinned ? std::optional(m_pinned->run) : std::nullopt, m_allBranches->isChecked(),
                              std::max(m_mostRuns, runsInTheFirstHistory)};
    load([this](MatrixView view) { showView(std::move(view)); }, &Index::matrix, scope(), choice);
}

void MatrixPage::leaveProject()
{
    m_chosen.reset();
    m_mostRuns = 0;
    m_watcher.watch(std::nullopt);
}

void MatrixPage::showView(MatrixView view)
{
    if (!view.chosen)
        return;
    m_featured = view.featured;
    m_chosen = view.chosen;
    m_passCounts = std::move(view.passCounts);

    const bool workflowsAppear = !view.workflows.rows.empty() && m_workflows->heatmap().grid().rows.empty();
    m_tabs->setOffered(m_workflows, !view.workflows.rows.empty());
    m_workflows->setGrid(std::move(view.workflows));
    if (workflowsAppear && !m_pinned)
        m_tabs->showTab(m_workflows);

    m_allBranches->setVisible(scope()->filter.branch.isEmpty() && isWatched(m_chosen->run, scope()->project())
                              && scope()->branches.size() > 1);
    m_earlier->setVisible(view.hasEarlierRuns);
    m_historyNote->setText(view.historyBranch.isEmpty() ? QString() : Tr::tr("runs on %1").arg(view.historyBranch));
    m_wholeHistory = std::move(view.history);
    showHistory();
    if (const std::pair subject(m_chosen->run.workflowId, view.historyBranch);
        std::exchange(m_historyOf, subject) != subject)
        m_history->scrollToNewest();

    const QSignalBlocker shownBelow(m_watcher);
    m_watcher.watch(m_chosen->run.id);
    m_watcher.setScope(scope());
    updateMeasure();
    showRun();
}

void MatrixPage::showHistory()
{
    m_history->setGrid(foldedHistory(m_wholeHistory, m_toggledFolds));
}

void MatrixPage::pin(const Link &link)
{
    m_pinned = link;
    if (m_chosen && m_chosen->run.id == link.run && !isLoading())
        showRun();
    else
        reload();
}

QVariantMap MatrixPage::viewState() const
{
    QVariantMap state = Page::viewState();
    state.insert({{u"colour"_s, m_measure->currentData()}, {u"allBranches"_s, m_allBranches->isChecked()}});
    return state;
}

void MatrixPage::restoreViewState(const QVariantMap &state)
{
    Page::restoreViewState(state);
    m_measure->setCurrentIndex(std::max(0, m_measure->findData(state.value(u"colour"_s))));
    m_allBranches->setChecked(state.value(u"allBranches"_s).toBool());
}

void MatrixPage::showRun()
{
    if (!m_chosen || !scope())
        return;
    // The view's own copy has no steps or addresses, but spares a blank moment while the full one loads.

    const ExplainedRunPtr run = m_watcher.run() && m_watcher.id() == m_chosen->run.id ? m_watcher.run() : m_chosen;
    const bool isPinned = m_pinned && m_pinned->run == run->run.id;

    m_banner->setEdge(markOf(run->outcome).tone);
    m_latestButton->setVisible(m_chosen->run.id != m_featured->run.id);
    m_glance->setRun(run);

    m_pivot->setRun(run, run->shownAttempt, scope(), m_passCounts);
    const Execution *job = isPinned && m_pinned->job ? run->find(*m_pinned->job) : nullptr;
    // A re-run has taken over its cell.
    for (const Execution *latest :
         job && !job->isIn(run->shownAttempt) ? run->latestJobs() : std::vector<const Execution *>()) {
        if (latest->key() == job->key())
            job = latest;
    }
    if (const Execution *worst = m_pivot->worstJob(); !job && worst && isFailure(worst->outcome))
        job = worst;
    const Link link = JobRef{run.get(), job}.link();
    const Summary words = summaryText(*run);
    m_summary->setSummary({printable(Tr::tr("%1: %2").arg(run->label(), words.headline)),
                           printable(dotted({words.detail, run->run.branchLabel(), dateTimeText(run->run.created),
                                             missingParts(*run), m_watcher.problem()}))});
    m_pivot->showJob(link.job);
    const JobSet *set = m_pivot->currentSet();
    m_verdict->setText(set ? verdictOf(*run, *set) : QString());
    // The tools go below a verdict that they would cut short.
    m_verdict->setMinimumWidth(std::min(m_verdict->sizeHint().width(), window()->width() * 2 / 7));
    m_glance->showJob(set ? set->jobs.front() : nullptr);
    m_history->showJob(isPinned ? std::optional(link) : std::nullopt);
    m_jobPanel->setVisible(job);
    if (!job)
        return;
    m_jobPanel->showJob(scope()->project().id, run, *job, m_passCounts);
    if (const Finding *breakage = scope()->judged().breakageOf(run->run.id, job->job.name);
        breakage && breakage->confirmed)
        m_jobPanel->addFact(sinceText(*breakage));
}

void MatrixPage::updateMeasure()
{
    const auto measure = Measure(m_measure->currentData().toInt());
    m_pivot->setMeasure(measure);
    m_history->heatmap().setMeasure(measure);
    m_workflows->heatmap().setMeasure(measure);
    m_legend->setEntries(historyLegend(measure, m_history->heatmap().grid(), Theme::of(palette())));
}

void MatrixPage::changeEvent(QEvent *event)
{
    Page::changeEvent(event);
    if (event->type() == QEvent::PaletteChange) {
        updateMeasure();
        showRun();
    }
}

} // namespace runboard
