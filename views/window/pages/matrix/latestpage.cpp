#include "views/window/pages/matrix/latestpage.h"

#include "models/analysis/heatmaps/workflowgrid.h"
#include "models/topics/jobs/runtext.h"
#include "models/topics/jobs/verdicttext.h"
#include "views/widgets/controls/layouts.h"

namespace runboard {

namespace {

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

LatestPage::LatestPage(Queries &queries, ServiceRequests &requests, ProjectEditor &editor)
    : HeatmapPage(queries, requests)
    , m_pivot(new PivotPanel(editor))
{
    QPushButton *open = linkButton(Tr::tr("Run details"));
    m_banner->setContent(column({row({{m_summary, 1}, m_latestButton, open}), m_glance}, 4));
    m_banner->layout()->setContentsMargins(16, 9, 10, 9);
    m_tabs->addTab(Tr::tr("This run"), boxed(column({m_verdict, {m_pivot, 1}}, 4)), m_pivot->tools());
    m_tabs->addTab(Tr::tr("All workflows"), m_workflows);
    m_tabs->setOffered(m_workflows, false);
    adopt(m_workflows);
    adopt(&m_pivot->view());
    setLayout(column({m_banner, {withJobPanel(m_tabs, u"job panes"_s), 1}}, cardGap));

    connect(m_glance, &RunGlance::linkChosen, this, &LatestPage::choose);
    connect(m_pivot, &PivotPanel::setChosen, this, &LatestPage::choose);
    connect(open, &QPushButton::clicked, this,
            [this] { emit placeRequested(Place::ofRun({(m_pinnedRun ? m_pinnedRun : m_view.featured)->run.id})); });
    connect(m_latestButton, &QPushButton::clicked, this, [this] {
        m_pinnedRun.reset();
        refresh();
    });
}

void LatestPage::reload()
{
    load([this](MatrixView view) { showView(std::move(view)); }, &Index::matrix, scope());
}

void LatestPage::leaveProject()
{
    m_view = {};
    m_pinnedRun.reset();
    HeatmapPage::leaveProject();
}

void LatestPage::showView(MatrixView view)
{
    m_view = std::move(view);
    setPassCounts(m_view.passCounts);
    if (m_pinnedRun && !scope()->filter.hasWorkflow(m_pinnedRun->run.workflowId))
        m_pinnedRun.reset();

    HeatGrid workflows = workflowGrid(m_view.latest);
    workflows.setFailureRates(passCounts());
    const bool hasWorkflows = !workflows.rows.empty();
    m_tabs->setOffered(m_workflows, hasWorkflows);
    if (hasWorkflows && m_workflows->heatmap().grid().rows.empty())
        m_tabs->showTab(m_workflows);
    m_workflows->setGrid(std::move(workflows));
    refresh();
}

void LatestPage::choose(const Link &link)
{
    const auto run =
        std::ranges::find(m_view.latest, link.run, [](const ExplainedRunPtr &each) { return each->run.id; });
    if (run != m_view.latest.end())
        m_pinnedRun = *run;
    else if (!m_pinnedRun)
        m_pinnedRun = m_view.featured;
    m_pinnedJob = link.job;
    refresh();
}

const Execution *LatestPage::jobToShow(const ExplainedRun &run) const
{
    if (!m_pinnedRun) {
        const Execution *worst = m_pivot->worstJob();
        return worst && isFailure(worst->outcome) ? worst : nullptr;
    }
    const Execution *job = m_pinnedJob ? run.find(*m_pinnedJob) : nullptr;
    if (!job || job->isIn(run.shownAttempt))
        return job;
    // A re-run has taken over its cell.
    const std::vector<const Execution *> latest = run.latestJobs();
    const auto again = std::ranges::find(latest, job->key(), &Execution::key);
    return again == latest.end() ? job : *again;
}

void LatestPage::refresh()
{
    const ExplainedRunPtr run = inFull(m_pinnedRun ? m_pinnedRun : m_view.featured);
    if (!run || !m_view.featured)
        return;
    const Summary words = summaryText(*run);
    m_summary->setSummary({printable(Tr::tr("%1: %2").arg(run->label(), words.headline)),
                           printable(dotted({words.detail, run->run.branchLabel(), dateTimeText(run->run.created),
                                             missingParts(*run), fetchProblem()}))});
    m_banner->setEdge(markOf(run->outcome).tone);
    m_latestButton->setVisible(run->run.id != m_view.featured->run.id);
    m_glance->setRun(run);
    m_pivot->setRun(run, run->shownAttempt, scope(), passCounts());

    const std::optional<JobId> job = JobRef{run.get(), jobToShow(*run)}.link().job;
    m_pivot->showJob(job);
    const JobSet *set = m_pivot->currentSet();
    m_verdict->setText(set ? verdictOf(*run, *set) : QString());
    m_glance->showJob(set ? set->jobs.front() : nullptr);
    showJob(run, job);
}

} // namespace runboard
