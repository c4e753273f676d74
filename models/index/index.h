#pragma once

#include "models/analysis/cost/costview.h"
#include "models/analysis/history/annotationgroups.h"
#include "models/analysis/history/cancellations.h"
#include "models/analysis/history/jobstatistics.h"
#include "models/analysis/overview/destinations.h"
#include "models/analysis/overview/overview.h"
#include "models/analysis/overview/pages.h"
#include "models/analysis/overview/readiness.h"
#include "models/analysis/tests/slowtests.h"
#include "models/analysis/tests/testdetail.h"
#include "models/analysis/tests/testhistory.h"
#include "models/analysis/tests/testresults.h"
#include "models/domain/codehost/diff.h"
#include "models/domain/projects/commitlook.h"
#include "models/domain/projects/historytransfer.h"
#include "models/domain/projects/notice.h"
#include "models/domain/projects/syncstatus.h"
#include "models/index/engine/indexobserver.h"
#include <memory>

namespace runboard {

class DataDirectory;
class Database;

namespace indexing {
struct Connections;
class IndexedProject;
} // namespace indexing

/// Answers every question about stored history. Each query first brings what it needs up to date, so no answer is
/// stale or partial; a file that is missing, damaged or outdated is rebuilt on the way.
/// It opens on first use, and belongs to one thread. Other threads and processes may have their own.
class Index
{
public:
    explicit Index(const DataDirectory &directory);
    ~Index();

    void setObserver(IndexObserver observer) { m_observer = std::move(observer); }

    [[nodiscard]] Result<std::vector<Project>> projects();
    /// With its history.
    [[nodiscard]] Done remove(ProjectId id);
    [[nodiscard]] Result<std::vector<Workflow>> workflows(ProjectId id);
    [[nodiscard]] Result<HistorySize> sizeOf(ProjectId id);

    [[nodiscard]] Done editPreferences(ProjectId id, const std::function<void(Preferences &)> &edit);
    [[nodiscard]] Done chooseWorkflows(ProjectId id, const QStringList &workflowIds);
    /// In one transaction, as several processes may notify.
    [[nodiscard]] Done editNoticeLedger(ProjectId id, const std::function<void(NoticeLedger &)> &edit);

    /// A short step of the work that later queries would otherwise do. Returns whether there is more.
    [[nodiscard]] Result<bool> advance(ProjectId id);
    /// All of that work.
    [[nodiscard]] Done complete(ProjectId id);

    /// With its steps, addresses and artifacts; null if it is not stored.
    [[nodiscard]] Result<ExplainedRunPtr> run(ProjectId id, const RunId &runId);
    /// The latest run that has this job; absent if none is stored.
    [[nodiscard]] Result<std::optional<RunId>> runOfJob(ProjectId id, JobId job);
    [[nodiscard]] Result<ProjectState> state(ProjectId id);
    /// What every page starts from.
    [[nodiscard]] Result<ScopePtr> scope(ProjectId id, const Filter &filter, Time now);
    /// Newest first, without those that are not stored.
    [[nodiscard]] Result<std::vector<RunListItem>> listItems(ProjectId id, const std::vector<RunId> &runs);
    /// `jobKey` is the job's within its workflow.
    [[nodiscard]] Result<std::optional<Link>> lastPass(ProjectId id, const Run &run, const QString &jobKey);
    [[nodiscard]] Result<std::vector<Finding>> findings(const ScopePtr &scope);
    [[nodiscard]] Result<Readiness> readiness(const ScopePtr &scope, const ReadinessChoice &choice);
    [[nodiscard]] Result<RunList> runs(const ScopePtr &scope, const RunCriteria &criteria, size_t most);
    [[nodiscard]] Result<MatrixView> matrix(const ScopePtr &scope);
    [[nodiscard]] Result<JobHistory> history(const ScopePtr &scope, const HistoryChoice &choice);
    [[nodiscard]] Result<CommitHistory> commits(const ScopePtr &scope, size_t most);
    /// The worst first.
    [[nodiscard]] Result<std::vector<JobStatistics>> jobs(const ScopePtr &scope);
    /// Of whole runs if `jobKey` is empty.
    [[nodiscard]] Result<Trends> trends(const ScopePtr &scope, const QString &jobKey);
    /// With the period before; absent without a period, or without runs.
    [[nodiscard]] Result<std::optional<PeriodComparison>> comparison(const ScopePtr &scope);
    /// Those of other services at the tip of the default branch, the worst first.
    [[nodiscard]] Result<BranchChecks> branchChecks(const ScopePtr &scope);
    [[nodiscard]] Result<CoverageTrend> coverageTrend(const ScopePtr &scope);
    [[nodiscard]] Result<BlamedChecks> checksOfRun(const ScopePtr &scope, const Run &run);
    /// Of the workflows and branches in view, in any stretch of time.
    [[nodiscard]] Result<Spend> spend(const ScopePtr &scope, TimeRange created);
    [[nodiscard]] Result<PassCounts> passCounts(const ScopePtr &scope, const QString &workflowId);
    [[nodiscard]] Result<CostView> cost(const ScopePtr &scope);
    [[nodiscard]] Result<std::vector<AnnotationGroup>> annotations(const ScopePtr &scope);
    [[nodiscard]] Result<std::vector<CancellationGroup>> cancellations(const ScopePtr &scope);
    [[nodiscard]] Result<std::vector<Deprecation>> deprecations(const std::vector<ScopePtr> &scopes);
    [[nodiscard]] Result<PullSummary> change(const ScopePtr &scope, const QString &commit,
                                             const CommitLook *look = nullptr);
    [[nodiscard]] Result<std::vector<PullSummary>> pushes(const ScopePtr &scope, const QString &author);
    /// Empty unless it has been fetched.
    ChangedCode changedCode(ProjectId id, const QString &commit) const;
    [[nodiscard]] Result<PullList> pulls(const ScopePtr &scope, const PullChoice &choice);
    [[nodiscard]] Result<std::vector<Environment>> environments(const ScopePtr &scope, size_t mostOfEach);
    [[nodiscard]] Result<CoverageChoices> coverage(const ScopePtr &scope, std::optional<qint64> wantedPull);
    [[nodiscard]] Result<Overview> overview(const std::vector<ScopePtr> &scopes);
    [[nodiscard]] Result<ErrorList> errors(const std::vector<ScopePtr> &scopes, const ErrorChoice &choice);
    /// Of the choice's key, newest first.
    [[nodiscard]] Result<std::vector<ErrorOccurrence>> occurrences(const std::vector<ScopePtr> &scopes,
                                                                   const ErrorChoice &choice);
    [[nodiscard]] Result<ErrorHistory> errorHistory(ProjectId id, const QString &key);
    [[nodiscard]] Result<RuleMatches> errorsMatching(ProjectId id, const KnownRule &rule);
    /// Opened at this error. Without a stored excerpt, it is the error's own text.
    [[nodiscard]] Result<OpenedLog> excerpt(qint64 id, const JobError &error);
    [[nodiscard]] Result<std::vector<std::optional<Link>>> recentPasses(ProjectId id, std::span<const Link> jobs);
    [[nodiscard]] Result<UnreadLogs> unreadLogs(ProjectId id, Time since, size_t most);
    [[nodiscard]] Result<std::vector<UnlistedCommits>> unlistedCommits(ProjectId id);
    [[nodiscard]] Result<TestList> tests(const std::vector<ScopePtr> &scopes, const TestChoice &choice);
    [[nodiscard]] Result<std::vector<SlowTest>> slowTests(const std::vector<ScopePtr> &scopes,
                                                          const TestChoice &choice);
    [[nodiscard]] Result<TestDetail> test(const ScopePtr &scope, const QString &name);
    [[nodiscard]] Result<TestResults> testsOfRun(ProjectId id, const RunId &run);

    /// Over all projects: the best first, and `preferred`'s before others'.
    [[nodiscard]] Result<std::vector<Destination>> destinations(const QString &text,
                                                                std::optional<ProjectId> preferred);

    /// These hold only a few in memory at a time. An empty `author` is any.
    [[nodiscard]] Done forEachRun(const ScopePtr &scope, const std::function<void(const ExplainedRun &)> &use);
    [[nodiscard]] Done forEachPull(const ScopePtr &scope, const std::function<void(const PullSummary &)> &use,
                                   const QString &author = {});

private:
    template <typename Work>
    Result<std::invoke_result_t<Work, indexing::IndexedProject &>> ask(ProjectId id, Work work);
    /// `work(project, scope)` for each scope, until one fails. It may be called again for a project.
    Done withEach(const std::vector<ScopePtr> &scopes,
                  const std::function<void(indexing::IndexedProject &, const ScopePtr &)> &work);
    /// The lists that `work(project, scope)` gives, one after the other.
    template <typename Item, typename Work>
    Result<std::vector<Item>> gather(const std::vector<ScopePtr> &scopes, Work work);
    Done withProject(ProjectId id, const std::function<void(indexing::IndexedProject &)> &work);
    /// Tries again after interference or damage, and turns what is thrown into an error.
    Done withConnections(const std::function<void(indexing::Connections &)> &work);
    Result<Database *> openStore();

    std::unique_ptr<const DataDirectory> m_directory;
    std::unique_ptr<indexing::Connections> m_connections;
    IndexObserver m_observer;
};

} // namespace runboard
