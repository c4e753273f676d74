#include "models/index/index.h"

#include "models/index/engine/deployments.h"
#include "models/index/engine/digester.h"
#include "models/index/engine/runs.h"
#include "models/index/queries/commitquery.h"
#include "models/index/queries/costquery.h"
#include "models/index/queries/coveragequery.h"
#include "models/index/queries/errorquery.h"
#include "models/index/queries/knownquery.h"
#include "models/index/queries/matrixquery.h"
#include "models/index/queries/overviewquery.h"
#include "models/index/queries/pullquery.h"
#include "models/index/queries/readinessquery.h"
#include "models/index/queries/scopequery.h"
#include "models/index/queries/searchquery.h"
#include "models/index/queries/statequery.h"
#include "models/index/queries/testquery.h"
#include "models/index/queries/trendsquery.h"
#include "models/store/changecache.h"
#include "models/store/excerpts.h"

namespace runboard {

using namespace indexing;

namespace {

constexpr size_t itemsStreamedAtATime = 100;

/// Hands what `read` gives for each slice of `keys` to `use`. A slice may be read again, so `use` is kept out of the
/// query.
template <typename Key, typename Read, typename Use>
Done stream(const std::vector<Key> &keys, const Read &read, const Use &use)
{
    for (size_t first = 0; first < keys.size(); first += itemsStreamedAtATime) {
        const auto items = read(std::span(keys).subspan(first, std::min(itemsStreamedAtATime, keys.size() - first)));
        if (!items)
            return failure(items.error());
        std::ranges::for_each(*items, use);
    }
    return {};
}

} // namespace

template <typename Work>
Result<std::invoke_result_t<Work, IndexedProject &>> Index::ask(ProjectId id, Work work)
{
    std::invoke_result_t<Work, IndexedProject &> answer{};
    return withProject(id, [&](IndexedProject &project) { answer = work(project); }).map([&] {
        return std::move(answer);
    });
}

Done Index::withEach(const std::vector<ScopePtr> &scopes,
                     const std::function<void(IndexedProject &, const ScopePtr &)> &work)
{
    for (const ScopePtr &scope : scopes) {
        if (Done done = withProject(scope->project().id, [&](IndexedProject &project) { work(project, scope); }); !done)
            return done;
    }
    return {};
}

template <typename Item, typename Work>
Result<std::vector<Item>> Index::gather(const std::vector<ScopePtr> &scopes, Work work)
{
    std::vector<Item> items;
    return withEach(scopes,
                    [&](IndexedProject &project, const ScopePtr &scope) {
                        std::ranges::move(work(project, *scope), std::back_inserter(items));
                    })
        .map([&] { return std::move(items); });
}

Result<bool> Index::advance(ProjectId id)
{
    return ask(id, digestSome);
}

Done Index::complete(ProjectId id)
{
    return withProject(id, [](IndexedProject &project) {
        readDigested(project, followedRuns(project), [] {});
        projectStateOf(project, project.project());
        recentCoverageDrops(project);
    });
}

Result<ExplainedRunPtr> Index::run(ProjectId id, const RunId &runId)
{
    return ask(id, [&](IndexedProject &project) {
        const std::vector<ExplainedRunPtr> found = explainedRuns(project, {runId}, RunReader::Depth::Everything);
        return found.empty() ? nullptr : found.front();
    });
}

Result<ProjectState> Index::state(ProjectId id)
{
    return ask(id, [&](IndexedProject &project) { return projectStateOf(project, project.project()); });
}

Result<ScopePtr> Index::scope(ProjectId id, const Filter &filter, Time now)
{
    return ask(id,
               [&](IndexedProject &project) { return std::make_shared<const Scope>(scopeOf(project, filter, now)); });
}

Result<std::vector<RunListItem>> Index::listItems(ProjectId id, const std::vector<RunId> &runs)
{
    return ask(id, [&](IndexedProject &project) { return listItemsOf(project, selectionOf(project, runs)); });
}

Result<std::optional<Link>> Index::lastPass(ProjectId id, const Run &run, const QString &jobKey)
{
    return ask(id, [&](IndexedProject &project) { return lastPassOf(project, run, jobKey); });
}

Result<std::vector<Finding>> Index::findings(const ScopePtr &scope)
{
    return ask(scope->project().id, [&](IndexedProject &project) {
        return findingsInView(project, *scope, deprecationsInView(project, *scope));
    });
}

Result<Readiness> Index::readiness(const ScopePtr &scope, const ReadinessChoice &choice)
{
    return ask(scope->project().id, [&](IndexedProject &project) { return readinessOf(project, *scope, choice); })
        .and_then([](Result<Readiness> answer) { return answer; });
}

Result<std::optional<RunId>> Index::runOfJob(ProjectId id, JobId job)
{
    return ask(id, [&](IndexedProject &project) { return must(project.storedRuns().runOfJob(job)); });
}

Result<PullSummary> Index::change(const ScopePtr &scope, const QString &commit, const CommitLook *look)
{
    return ask(scope->project().id, [&](IndexedProject &project) { return changeAt(project, *scope, commit, look); });
}

Result<std::vector<PullSummary>> Index::pushes(const ScopePtr &scope, const QString &author)
{
    return ask(scope->project().id, [&](IndexedProject &project) { return pushesBy(project, *scope, author); });
}

ChangedCode Index::changedCode(ProjectId id, const QString &commit) const
{
    return findChangedCode(LogCache(m_directory->logCache(id)), commit).value_or(ChangedCode());
}

Result<RunList> Index::runs(const ScopePtr &scope, const RunCriteria &criteria, size_t most)
{
    return ask(scope->project().id,
               [&](IndexedProject &project) { return runList(project, runsInView(project, *scope), criteria, most); });
}

Result<MatrixView> Index::matrix(const ScopePtr &scope)
{
    return ask(scope->project().id, [&](IndexedProject &project) { return matrixView(project, *scope); });
}

Result<JobHistory> Index::history(const ScopePtr &scope, const HistoryChoice &choice)
{
    return ask(scope->project().id, [&](IndexedProject &project) { return jobHistory(project, *scope, choice); });
}

Result<CommitHistory> Index::commits(const ScopePtr &scope, size_t most)
{
    return ask(scope->project().id, [&](IndexedProject &project) { return commitHistory(project, *scope, most); });
}

Result<std::vector<JobStatistics>> Index::jobs(const ScopePtr &scope)
{
    return ask(scope->project().id, [&](IndexedProject &project) {
        return tallyOf<JobTally>(project, runsInView(project, *scope)).ranked();
    });
}

Result<Trends> Index::trends(const ScopePtr &scope, const QString &jobKey)
{
    return ask(scope->project().id, [&](IndexedProject &project) { return trendsOf(project, *scope, jobKey); });
}

Result<std::optional<PeriodComparison>> Index::comparison(const ScopePtr &scope)
{
    return ask(scope->project().id, [&](IndexedProject &project) { return comparisonOf(project, *scope); });
}

Result<BranchChecks> Index::branchChecks(const ScopePtr &scope)
{
    return ask(scope->project().id, [&](IndexedProject &project) { return tipOf(project); });
}

Result<CoverageTrend> Index::coverageTrend(const ScopePtr &scope)
{
    return ask(scope->project().id,
               [&](IndexedProject &project) { return indexing::coverageTrend(project, scope->filter, Points::All); });
}

Result<BlamedChecks> Index::checksOfRun(const ScopePtr &scope, const Run &run)
{
    return ask(scope->project().id,
               [&](IndexedProject &project) { return indexing::checksOfRun(project, *scope, run); });
}

Result<Spend> Index::spend(const ScopePtr &scope, TimeRange created)
{
    return ask(scope->project().id, [&](IndexedProject &project) {
        RunSelection runs = runsInView(project, *scope);
        runs.created = created;
        CostView view;
        view.addUsage({}, tallyOf<UsageTally>(project, runs), {}, Prices(project.project()));
        return view.total;
    });
}

Result<std::vector<Deprecation>> Index::deprecations(const std::vector<ScopePtr> &scopes)
{
    Result<std::vector<Deprecation>> items = gather<Deprecation>(scopes, deprecationsInView);
    if (items)
        sortByDeadline(*items);
    return items;
}

Result<PassCounts> Index::passCounts(const ScopePtr &scope, const QString &workflowId)
{
    return ask(scope->project().id, [&](IndexedProject &project) {
        return tallyOf<JobTally>(project, runsInView(project, *scope).ofWorkflow(workflowId)).passCounts();
    });
}

Result<CostView> Index::cost(const ScopePtr &scope)
{
    return ask(scope->project().id, [&](IndexedProject &project) { return costViewOf(project, *scope); });
}

Result<std::vector<AnnotationGroup>> Index::annotations(const ScopePtr &scope)
{
    return ask(scope->project().id, [&](IndexedProject &project) {
        return tallyOf<AnnotationTally>(project, runsInView(project, *scope)).ranked();
    });
}

Result<std::vector<CancellationGroup>> Index::cancellations(const ScopePtr &scope)
{
    return ask(scope->project().id, [&](IndexedProject &project) {
        return tallyOf<CancellationTally>(project, runsInView(project, *scope)).ranked();
    });
}

Result<PullList> Index::pulls(const ScopePtr &scope, const PullChoice &choice)
{
    return ask(scope->project().id, [&](IndexedProject &project) { return pullList(project, *scope, choice); });
}

Result<std::vector<Environment>> Index::environments(const ScopePtr &scope, size_t mostOfEach)
{
    return ask(scope->project().id,
               [&](IndexedProject &project) { return environmentsOf(project, scope->filter, mostOfEach); });
}

Result<CoverageChoices> Index::coverage(const ScopePtr &scope, std::optional<qint64> wantedPull)
{
    return ask(scope->project().id,
               [&](IndexedProject &project) { return coverageChoices(project, scope->filter, wantedPull); });
}

Result<Overview> Index::overview(const std::vector<ScopePtr> &scopes)
{
    OverviewBuilder builder(scopes);
    return withEach(scopes, std::bind_front(&OverviewBuilder::add, &builder)).map([&] {
        return std::move(builder).finish();
    });
}

Result<ErrorList> Index::errors(const std::vector<ScopePtr> &scopes, const ErrorChoice &choice)
{
    TimeRange range{Time::max(), Time::min()};
    const Done measured = withEach(scopes, [&](IndexedProject &project, const ScopePtr &scope) {
        Time from = must(project.storedRuns().firstCreated()).value_or(scope->now);
        if (!choice.allHistory)
            from = scope->period() ? scope->period()->from : std::max(from, scope->range.from);
        range = {std::min(range.from, from), scope->now};
    });
    ErrorListBuilder builder(choice, range);
    const auto step = [&](auto method) {
        return withEach(scopes, [&](IndexedProject &project, const ScopePtr &scope) {
            // All history, as an error may have been seen before the period.
            readDigested(project, followedRuns(project),
                         [&] { (builder.*method)(project, errorSelection(project, *scope, choice)); });
        });
    };
    return measured.and_then([&] { return step(&ErrorListBuilder::count); })
        .and_then([&] {
            builder.rank();
            return step(&ErrorListBuilder::describe);
        })
        .and_then([this] { return projects(); })
        .map([&](const std::vector<Project> &all) { return std::move(builder).finish(all); });
}

Result<std::vector<ErrorOccurrence>> Index::occurrences(const std::vector<ScopePtr> &scopes, const ErrorChoice &choice)
{
    const auto read = [&](IndexedProject &project, const Scope &scope) {
        const RunSelection selection = errorSelection(project, scope, choice);
        std::vector<ErrorOccurrence> found;
        readDigested(project, selection, [&] { found = occurrencesOf(project, selection, choice); });
        return found;
    };
    return gather<ErrorOccurrence>(scopes, read).map([&](std::vector<ErrorOccurrence> all) {
        std::ranges::stable_sort(all, std::greater(), [](const ErrorOccurrence &each) { return each.job.run.created; });
        all.resize(std::min(all.size(), choice.most));
        return all;
    });
}

Result<ErrorHistory> Index::errorHistory(ProjectId id, const QString &key)
{
    return ask(id, [&](IndexedProject &project) { return historyOf(project, key); });
}

Result<RuleMatches> Index::errorsMatching(ProjectId id, const KnownRule &rule)
{
    return ask(id, [&](IndexedProject &project) { return IndexedKnownIssues(project, Time()).errorsMatching(rule); });
}

Result<OpenedLog> Index::excerpt(qint64 id, const JobError &error)
{
    return openStore()
        .and_then([id](Database *open) { return store::excerptText(*open, id); })
        .map([&](const QByteArray &text) { return OpenedLog::atError(text, error); });
}

Result<std::vector<std::optional<Link>>> Index::recentPasses(ProjectId id, std::span<const Link> jobs)
{
    constexpr size_t mostRuns = 48;
    return ask(id, [&](IndexedProject &project) {
        std::vector<std::optional<Link>> passes;
        for (const Link &link : jobs) {
            const std::vector<ExplainedRunPtr> runs = explainedRuns(project, std::vector{link.run});
            const Execution *job = runs.empty() ? nullptr : runs.front()->find(*link.job);
            passes.push_back(job ? lastPassOf(project, runs.front()->run, job->key(), mostRuns) : std::nullopt);
        }
        return passes;
    });
}

Result<UnreadLogs> Index::unreadLogs(ProjectId id, Time since, size_t most)
{
    return ask(id, [&](IndexedProject &project) { return unreadLogsOf(project, since, most); });
}

Result<std::vector<UnlistedCommits>> Index::unlistedCommits(ProjectId id)
{
    return ask(id, [&](IndexedProject &project) { return unlistedCommitsOf(project); });
}

Result<TestList> Index::tests(const std::vector<ScopePtr> &scopes, const TestChoice &choice)
{
    TestList list;
    return withEach(scopes,
                    [&](IndexedProject &project, const ScopePtr &scope) {
                        list.absorb(testListOf(project, *scope, choice), choice.most);
                    })
        .map([&] { return std::move(list); });
}

Result<std::vector<SlowTest>> Index::slowTests(const std::vector<ScopePtr> &scopes, const TestChoice &choice)
{
    return gather<SlowTest>(
               scopes, [&](IndexedProject &project, const Scope &scope) { return slowTestsOf(project, scope, choice); })
        .map([&](std::vector<SlowTest> tests) {
            std::ranges::stable_sort(tests, std::mem_fn(&SlowTest::ranksBefore));
            tests.resize(std::min(tests.size(), choice.most));
            return tests;
        });
}

Result<TestDetail> Index::test(const ScopePtr &scope, const QString &name)
{
    return ask(scope->project().id, [&](IndexedProject &project) { return testDetailOf(project, *scope, name); });
}

Result<TestResults> Index::testsOfRun(ProjectId id, const RunId &run)
{
    return ask(id, [&](IndexedProject &project) { return testResultsOf(project, run); });
}

Result<std::vector<Destination>> Index::destinations(const QString &text, std::optional<ProjectId> preferred)
{
    return projects().and_then([&](const std::vector<Project> &all) -> Result<std::vector<Destination>> {
        std::vector<Destination> found;
        for (const Project &each : all) {
            Result<std::vector<Destination>> own =
                ask(each.id, [&](IndexedProject &project) { return destinationsIn(project, text); });
            if (!own)
                return own;
            std::ranges::move(*own, std::back_inserter(found));
        }
        std::ranges::stable_sort(found, {}, [&](const Destination &each) {
            return std::tuple(!each.isExact, each.kind(), each.project != preferred);
        });
        return found;
    });
}

Done Index::forEachRun(const ScopePtr &scope, const std::function<void(const ExplainedRun &)> &use)
{
    const ProjectId id = scope->project().id;
    const auto read = [&](std::span<const RunRow> rows) {
        return ask(id, [&](IndexedProject &project) {
            return explainedRuns(project, idsOf(rows), RunReader::Depth::Reports);
        });
    };
    return ask(id, [&](IndexedProject &project) { return rowsOf(project, runsInView(project, *scope)); })
        .and_then([&](const std::vector<RunRow> &rows) {
            return stream(rows, read, [&](const ExplainedRunPtr &run) { use(*run); });
        });
}

Done Index::forEachPull(const ScopePtr &scope, const std::function<void(const PullSummary &)> &use,
                        const QString &author)
{
    const ProjectId id = scope->project().id;
    const auto read = [&](std::span<const qint64> numbers) {
        return ask(id, [&](IndexedProject &project) { return pullSummaries(project, *scope, numbers); });
    };
    return ask(id, [&](IndexedProject &project) { return pullNumbers(project, scope->filter, author); })
        .and_then([&](const std::vector<qint64> &numbers) { return stream(numbers, read, use); });
}

} // namespace runboard
