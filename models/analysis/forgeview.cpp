#include "models/analysis/forgeview.h"

#include "models/analysis/jobstatistics.h"
#include "models/analysis/pulls/pullcoverage.h"
#include "models/analysis/pulls/pullindex.h"
#include "models/domain/text.h"

#include <ranges>

namespace runboard {
namespace {

constexpr int latestClosedPulls = 50;
constexpr size_t latestCoveragePoints = 100;
constexpr size_t mostCoverageDrops = 5;
/// Enough to get past runs in which a job was cancelled or skipped.
constexpr int baseRunsConsulted = 6;

bool isOfBranch(const Run &run, const QString &branch)
{
    return run.branch == branch && run.fork.isEmpty() && run.trigger <= Trigger::Manual;
}

bool belongsTo(const Run &run, const PullRequest &pull)
{
    return run.pullRequest == pull.number
        || (run.commit == pull.head && (run.trigger <= Trigger::Manual || run.trigger == Trigger::PullRequest)
            && !isOfBranch(run, pull.baseBranch));
}

/// For each of `pulls`, the items of `runs` that belong to it, in their order.
template <typename Runs, typename RunOf>
auto ownRunsOf(const std::vector<const PullRequest *> &pulls, const Runs &runs, RunOf runOf)
{
    QHash<qint64, size_t> byNumber;
    QMultiHash<QString, size_t> byHead;
    for (size_t index = 0; index < pulls.size(); ++index) {
        byNumber.insert(pulls[index]->number, index);
        byHead.insert(pulls[index]->head, index);
    }
    std::vector<std::vector<const typename Runs::value_type *>> own(pulls.size());
    for (const auto &item : runs) {
        const Run &run = runOf(item);
        if (const auto named = byNumber.constFind(run.pullRequest.value_or(-1)); named != byNumber.cend())
            own[*named].push_back(&item);
        for (const size_t index : byHead.values(run.commit)) {
            if (run.pullRequest != pulls[index]->number && belongsTo(run, *pulls[index]))
                own[index].push_back(&item);
        }
    }
    return own;
}

bool deploysPull(const Deployment &deployment, const PullSummary &summary, const QString &defaultBranch)
{
    const PullRequest &pull = summary.pull;
    if (deployment.ref == defaultBranch)
        return !pull.mergeCommit.isEmpty() && deployment.commit == pull.mergeCommit;
    const auto builtIt = [&](const RunPtr &run) { return run->run.commit == deployment.commit; };
    return deployment.commit == pull.head || (!pull.mergeCommit.isEmpty() && deployment.commit == pull.mergeCommit)
        || std::ranges::any_of(summary.runs, builtIt) || deployment.ref.contains(u"pull/%1/"_s.arg(pull.number))
        || (pull.fork.isEmpty() && deployment.ref == pull.branch && lifeOf(pull).contains(deployment.created));
}

std::vector<Deployment> newestDeploymentsFirst(const ForgeData &data)
{
    std::vector<Deployment> deployments;
    deployments.reserve(data.deployments.size());
    for (const auto &[id, deployment] : std::views::reverse(data.deployments))
        deployments.push_back(deployment);
    std::ranges::stable_sort(deployments, std::greater(), &Deployment::created);
    return deployments;
}

std::vector<Environment> environmentsOf(const ForgeData &data, std::optional<Time> since)
{
    std::vector<Environment> environments;
    for (const Deployment &deployment : newestDeploymentsFirst(data)) {
        const auto known = std::ranges::find(environments, deployment.environment, &Environment::name);
        if (known == environments.end())
            environments.push_back({deployment.environment, {deployment}});
        else if (deployment.created >= since)
            known->history.push_back(deployment);
    }
    return environments;
}

/// Of `runs`, those of its workflow on the base branch, adds the ones that tell how it stood when `run` was made, at
/// the base commit, and now.
void addBaseRuns(const Run &run, const PullRequest &pull, std::span<const Run *const> runs,
                 std::set<const Run *> &needed)
{
    int sinceNow = pull.isOpen() ? 0 : baseRunsConsulted;
    int sinceThen = 0;
    for (const Run *each : runs) {
        const Run &base = *each;
        if (sinceNow < baseRunsConsulted || (base.created <= run.created && sinceThen < baseRunsConsulted)
            || base.commit == pull.baseCommit || base.commit == pull.patch.mergeBase)
            needed.insert(each);
        sinceNow += int(isDecided(base.status.outcome));
        sinceThen += int(isDecided(base.status.outcome) && base.created <= run.created);
    }
}

} // namespace

const PullSummary *ForgeView::findPull(qint64 number) const
{
    const auto found = std::ranges::find(pulls, number, [](const PullSummary &each) { return each.pull.number; });
    return found == pulls.end() ? nullptr : &*found;
}

const PullSummary *ForgeView::pullOf(const Deployment &deployment) const
{
    const auto found = std::ranges::find_if(pulls, [&](const PullSummary &each) {
        return std::ranges::count(each.deployments, deployment.id, &Deployment::id) > 0;
    });
    return found == pulls.end() ? nullptr : &*found;
}

ForgeHistory::ForgeHistory(const Project &project, const ForgeData &data, std::vector<Run> all)
    : runs(std::move(all))
{
    std::set<RunId> notPassed;
    for (const Run &run : runs) {
        commitTimes.insert(run.commit, run.created);
        if (run.status.outcome != Outcome::Passed)
            notPassed.insert(run.id);
    }
    coverage = coverageHistory(data, project.defaultBranch, notPassed);
}

ForgeAnalysis::ForgeAnalysis(const Project &project, const ForgeData &data, const Filter &filter,
                             std::shared_ptr<const ForgeHistory> history)
    : m_project(project)
    , m_data(data)
    , m_filter(filter)
    , m_history(std::move(history))
    , m_runs(m_history->runs)
    , m_pulls(pullsInView())
{
}

std::vector<const PullRequest *> ForgeAnalysis::pullsInView() const
{
    std::vector<const PullRequest *> pulls;
    for (const auto &[number, pull] : m_data.pulls) {
        const auto isOwnAndAskedFor = [&, own = &pull](const Run &run) {
            return run.number == m_filter.runNumber && belongsTo(run, *own);
        };
        if ((m_filter.branch.isEmpty() || pull.baseBranch == m_filter.branch || pull.branchLabel() == m_filter.branch)
            && m_filter.pullRequest.value_or(number) == number
            && (!m_filter.runNumber || std::ranges::any_of(m_runs, isOwnAndAskedFor)))
            pulls.push_back(&pull);
    }
    std::ranges::sort(pulls, std::greater(),
                      [](const PullRequest *pull) { return std::tuple(pull->isOpen(), pull->updated, pull->number); });
    std::erase_if(pulls, [this, closed = 0](const PullRequest *pull) mutable {
        return !pull->isOpen() && ++closed > latestClosedPulls && pull->updated < m_filter.since;
    });
    return pulls;
}

std::vector<Run> ForgeAnalysis::runsNeeded() const
{
    std::set<const Run *> chosen;
    std::map<std::pair<QString, QString>, std::vector<const Run *>> bases;
    const auto own = ownRunsOf(m_pulls, m_runs, std::identity());
    for (auto ofPull = own.begin(); const PullRequest *pull : m_pulls) {
        for (const Run *run : *ofPull++) {
            chosen.insert(run);
            if (run->commit != pull->head || run->status.outcome == Outcome::Passed)
                continue;
            const auto [base, isNew] = bases.try_emplace({run->workflowId, pull->baseBranch});
            for (const Run &other : isNew ? std::span(m_runs) : std::span<const Run>()) {
                if (other.workflowId == run->workflowId && isOfBranch(other, pull->baseBranch))
                    base->second.push_back(&other);
            }
            addBaseRuns(*run, *pull, base->second, chosen);
        }
    }
    std::vector<Run> needed;
    needed.reserve(chosen.size());
    for (const Run *run : chosen)
        needed.push_back(*run);
    return needed;
}

std::vector<PullSummary> ForgeAnalysis::summarise(std::span<const RunPtr> needed, std::span<const RunPtr> others) const
{
    QSet<QString> flakyJobs;
    for (const std::span<const RunPtr> runs : {needed, others}) {
        for (const RunPtr &run : runs) {
            for (const Execution &job :
                 run->shownAttempt > 1 ? std::span(run->executions) : std::span<const Execution>()) {
                if (job.passedOnRetry)
                    flakyJobs.insert(jobKey({run.get(), &job}));
            }
        }
    }
    const std::vector<Deployment> deployments = newestDeploymentsFirst(m_data);

    std::vector<PullSummary> summaries;
    std::map<QString, std::vector<RunPtr>> bases;
    const auto own = ownRunsOf(m_pulls, needed, [](const RunPtr &run) -> const Run & { return run->run; });
    for (auto ofPull = own.begin(); const PullRequest *pull : m_pulls) {
        PullSummary &summary = summaries.emplace_back(PullSummary{*pull});
        for (const RunPtr *run : *ofPull++)
            summary.runs.push_back(*run);
        const auto [base, isNew] = bases.try_emplace(pull->baseBranch);
        if (isNew)
            std::ranges::copy_if(needed, std::back_inserter(base->second),
                                 [&](const RunPtr &run) { return isOfBranch(run->run, pull->baseBranch); });
        Baseline baseline{base->second, flakyJobs, m_data.tip()};
        std::erase_if(baseline.runs, [&](const RunPtr &run) { return run->run.pullRequest == pull->number; });
        summary.checks = checksOf(*pull, summary.runs, baseline);
        summary.coverage = pullCoverage(*pull, m_data, m_history->commitTimes);
        const auto isFailedJob = [](const PullCheck &check) { return check.link && isFailure(check.outcome()); };
        if (summary.coverage && summary.coverage->change() && std::ranges::any_of(summary.checks, isFailedJob))
            summary.coverage->notes.append(Tr::tr("Some of its jobs failed, so tests may not have run."));
        std::ranges::copy_if(deployments, std::back_inserter(summary.deployments), [&](const Deployment &deployment) {
            return deploysPull(deployment, summary, m_project.defaultBranch);
        });
    }
    return summaries;
}

void ForgeAnalysis::addCoverage(ForgeView &view) const
{
    const std::vector<CoveragePoint> &history = m_history->coverage;
    if (m_filter.branch.isEmpty() || m_filter.branch == m_project.defaultBranch)
        view.coverageDrops = coverageDrops(history, Percent::of(m_project.preferences.coverage.smallestDrop));
    std::erase_if(view.coverageDrops, [this](const Finding &drop) { return drop.when < m_filter.since; });
    view.coverageDrops.resize(std::min(view.coverageDrops.size(), mostCoverageDrops));

    auto first =
        std::ranges::find_if(history, [&](const CoveragePoint &point) { return point.entry.time >= m_filter.since; });
    if (first == history.end())
        first -= qsizetype(std::min(history.size(), latestCoveragePoints));
    view.coverage.assign(first, history.end());

    // From one commit before the trend, which a drop at its first point is compared with.
    const Time from = std::min(m_filter.since.value_or(Time()),
                               history.empty() ? Time::max() : (first - int(first != history.begin()))->entry.time);
    for (const auto &[key, entry] : m_data.coverage) {
        if (entry.time >= from)
            view.measured.push_back(entry);
    }
    for (const CoveragePoint &point : view.coverage) {
        if (point.entry.source == CoverageSource::Status)
            view.measured.push_back(point.entry);
    }
    std::ranges::stable_sort(view.measured, std::greater(), &CommitCoverage::time);
    QStringList problems;
    for (const CommitCoverage &entry : view.measured)
        problems += entry.problems;
    problems.removeDuplicates();
    view.coverageNotes = problems.mid(0, 3);
    std::erase_if(view.measured, [](const CommitCoverage &entry) { return !entry.coverage; });
}

ForgeView ForgeAnalysis::view(std::span<const RunPtr> needed, std::span<const RunPtr> others) const
{
    ForgeView view{summarise(needed, others), environmentsOf(m_data, m_filter.since)};
    if (const BranchChecks *tip = m_data.tip()) {
        view.tip = *tip;
        std::ranges::stable_sort(view.tip.checks, {}, [](const Check &check) { return check.status.outcome; });
    }
    addCoverage(view);
    view.viewer = m_data.marks.viewer;
    view.listsPulls = m_data.marks.pulls || m_data.marks.refusals.contains(ForgeMarks::pullsPart);

    for (const auto &[part, refusal] : m_data.marks.refusals) {
        if (!refusal.message.isEmpty())
            (ForgeMarks::isAboutCoverage(part) ? view.coverageNotes : view.notes).append(refusal.message);
    }
    if (!m_project.abilities.listsPullRequests)
        view.notes.append(
            Tr::tr("Pull requests and deployments are not read from this service. Their runs are among the others."));
    if (const std::optional<Time> cut = m_data.marks.artifactsCutAt; cut && cut > m_filter.since)
        view.coverageNotes.append(
            Tr::tr("The list of artifacts is too long to look for coverage before %1.").arg(dateTimeText(*cut)));
    if (const auto unread = std::ranges::count_if(m_pulls, std::not_fn(&PullRequest::isInspected)))
        view.notes.append(
            Tr::tr("The checks of %Ln pull request(s) have not all been fetched yet.", nullptr, int(unread)));
    return view;
}

} // namespace runboard
