#include "models/index/queries/testquery.h"

#include "models/analysis/errors/testnames.h"
#include "models/analysis/runs/reportedtests.h"
#include "models/domain/projects/watched.h"
#include "models/index/engine/digester.h"
#include "models/index/engine/failures.h"
#include "models/index/engine/pulltable.h"
#include "models/index/engine/runs.h"
#include "models/index/queries/scopequery.h"
#include "models/store/testresults.h"

#include "models/index/queries/excusequery.h"
#include <ranges>

namespace runboard::indexing {

namespace {

/// So much history beside the runs in view goes into a test's state.
constexpr Days judgedAround(28);

/// The runs of every workflow that has tests, oldest first.
std::vector<RunTests> runsAround(IndexedProject &project, const RunSelection &inView, Time now)
{
    TimeRange range{std::min(inView.created.from, now - judgedAround), inView.created.to};
    if (inView.rows) {
        const std::vector<RunRow> rows = rowsOf(project, inView);
        if (rows.empty())
            return {};
        range = {rows.back().created - judgedAround, rows.front().created + judgedAround};
    }
    const RunSelection followed = followedRuns(project).within(range);
    std::vector<RunTests> runs;
    readDigested(project, followed, [&] {
        RunSelection tested = followed;
        tested.workflowIds.removeIf([&](const QString &workflow) {
            return rowsOf(project, followed.ofWorkflow(workflow), {"has_tests", 1, "NULL", "runs_with_tests"}).empty();
        });
        const std::string isInView =
            inView.conditions(project) + (inView.rows ? " AND id IN (" + sqlList(*inView.rows) + ')' : "");
        for (Query rows(project.sql(),
                        "SELECT id, " + isInView + ' ' + tested.clauses(project, "runs_by_time")
                            + " ORDER BY created, number");
             rows.nextRow();) {
            runs.push_back(project.digest<RunTests>(Owner::Run, rows.integer()));
            runs.back().isInView = rows.flag();
        }
    });
    const MachineFaults faults(runs.empty() ? std::vector<MachineRecord>() : machinesOf(project, now));
    if (!faults.isEmpty()) {
        for (RunTests &run : runs)
            run.dropJobs([&](JobId job) { return !faults.machineOf({run.run.id, job}).isEmpty(); });
    }
    return runs;
}

struct Listings
{
    /// For each key, the positions of the ledger's lists that have it.
    std::vector<std::vector<size_t>> ofKeys;
    int testsInView = 0;
};

Listings listingsOf(IndexedProject &project, const TestLedger &ledger, const TestCatalogue &catalogue,
                    const QStringList &keys, bool countsAll = false)
{
    Listings listings{std::vector<std::vector<size_t>>(size_t(keys.size()))};
    std::vector<int> keyOfTest(size_t(catalogue.lastId()) + 1, -1);
    std::vector<quint8> isInView(keyOfTest.size());
    bool isAnyListed = false;
    for (int key = 0; key < keys.size(); ++key) {
        for (const qint64 id : catalogue.idsOf(keys[key])) {
            keyOfTest[size_t(id)] = key;
            isAnyListed = true;
        }
    }
    if (!isAnyListed && !countsAll)
        return listings;
    must(store::forEachTestList(project.store(), ledger.lists(), [&](size_t list, std::span<const qint64> tests) {
        const auto counts = quint8(countsAll && ledger.isListInView(list));
        for (const qint64 id : tests) {
            // A name may have been lost with a damaged page.
            if (size_t(id) >= keyOfTest.size())
                break;
            isInView[size_t(id)] |= counts;
            if (const int key = keyOfTest[size_t(id)]; key >= 0)
                listings.ofKeys[size_t(key)].push_back(list);
        }
    }));
    listings.testsInView = int(std::ranges::count(isInView, 1));
    return listings;
}

void addGaps(TestList &list, IndexedProject &project, const RunSelection &inView, const TestLedger &ledger)
{
    Query unread(project.sql(),
                 "SELECT count(*) " + failureClauses(project, inView, "failures_unread") + " AND unread");
    list.unreadLogs = unread.nextRow() ? int(unread.integer()) : 0;
    if (!inView.rows)
        list.unscannedRuns =
            int(must(store::unscannedRuns(project.store(), project.project(), inView.created, SIZE_MAX)).size());
    for (const RunTests &run : ledger.runs()) {
        if (!run.isInView || run.problems.isEmpty())
            continue;
        list.unreadableReports += int(run.problems.size());
        list.latestProblem = run.run.label() + u", "_s + run.problems.first();
    }
}

} // namespace

const TestCatalogue &testCatalogueOf(IndexedProject &project)
{
    auto &[owner, catalogue] = project.connections().testCatalogue;
    if (std::exchange(owner, project.id()) != project.id())
        catalogue = {};
    for (const auto &[id, name] : must(store::testNames(project.store(), project.id(), catalogue.lastId())))
        catalogue.add(id, name);
    return catalogue;
}

namespace {

TestList judgedTests(IndexedProject &project, const Scope &scope, const TestChoice &choice, const TestLedger &ledger,
                     bool countsAll)
{
    const TestCatalogue &catalogue = project.connections().testCatalogue.second;
    const QStringList words = testSearchWords(choice.search);

    QMap<QString, QString> names;
    if (choice.findsPassing && !words.isEmpty()) {
        for (const QString &name : catalogue.matching(words, choice.most))
            names.insert(testKey(name), name);
    }
    for (const auto &[key, test] : ledger.failingTests()) {
        const auto isInView = [&](const TestResult &failure) { return ledger.runs()[size_t(failure.run)].isInView; };
        if (matchesTest(key, words) && std::ranges::any_of(test.failures, isInView))
            names.insert(key, test.name);
    }

    const Listings listings = listingsOf(project, ledger, catalogue, names.keys(), countsAll);
    const TestJudge judge(ledger, scope.judged());
    TestList list{.reportedTests = listings.testsInView};
    QSet<int> redByFlakes;
    for (auto lists = listings.ofKeys.begin(); const auto [key, name] : names.asKeyValueRange()) {
        project.stopIfCancelled();
        const TestSummary &test = list.tests.emplace_back(judge.summaryOf(key, name, ledger.resultsOf(key, *lists++)));
        ++list.counts[test.state];
        if (test.state == ProblemState::Flaky)
            redByFlakes.unite({test.redRuns.begin(), test.redRuns.end()});
    }
    list.runsRedByFlakes = int(redByFlakes.size());
    return list;
}

} // namespace

TestList testListOf(IndexedProject &project, const Scope &scope, const TestChoice &choice)
{
    const RunSelection inView = runsInView(project, scope);
    std::vector<RunTests> runs = runsAround(project, inView, scope.now);
    const TestLedger ledger(std::move(runs), testCatalogueOf(project));
    TestList list = judgedTests(project, scope, choice, ledger, true);
    addGaps(list, project, inView, ledger);
    return list;
}

std::vector<TestSummary> failingTestsOf(IndexedProject &project, const Scope &scope)
{
    std::vector<RunTests> runs = runsAround(project, runsInView(project, scope), scope.now);
    if (std::ranges::all_of(runs, [](const RunTests &run) { return !run.isInView || run.failures.empty(); }))
        return {};
    return judgedTests(project, scope, {}, TestLedger(std::move(runs), testCatalogueOf(project)), false).tests;
}

std::vector<SlowTest> slowTestsOf(IndexedProject &project, const Scope &scope, const TestChoice &choice)
{
    std::vector<RunTests> runs = runsAround(project, runsInView(project, scope), scope.now);
    const TestCatalogue &catalogue = testCatalogueOf(project);
    const auto read = [&](std::span<const qint64> reports, const TimingUse &use) {
        project.stopIfCancelled();
        must(store::forEachTiming(project.store(), reports, use));
    };
    std::vector<SlowTest> tests = slowTestsIn(TestLedger(std::move(runs), catalogue), catalogue, read,
                                              testSearchWords(choice.search), choice.most);
    for (SlowTest &test : tests)
        test.project = project.id();
    return tests;
}

TestDetail testDetailOf(IndexedProject &project, const Scope &scope, const QString &name)
{
    std::vector<RunTests> runs = runsAround(project, runsInView(project, scope), scope.now);
    const TestCatalogue &catalogue = testCatalogueOf(project);
    const TestLedger ledger(std::move(runs), catalogue);
    const QString key = catalogue.keyOf(name);
    const std::vector<TestResult> results =
        ledger.resultsOf(key, listingsOf(project, ledger, catalogue, {key}).ofKeys.front());
    TestDetail detail =
        TestDetail::of(ledger, TestJudge(ledger, scope.judged()).summaryOf(key, name, results), results);
    const QList<qint64> ids = catalogue.idsOf(key);
    for (TestDetail::Row &row : detail.rows) {
        must(store::forEachTiming(project.store(), row.reports, [&](size_t, qint64 test, Milliseconds duration) {
            if (ids.contains(test))
                row.durations.push_back(duration);
        }));
    }
    return detail;
}

TestResults testResultsOf(IndexedProject &project, const RunId &id)
{
    const std::vector<ExplainedRunPtr> found = explainedRuns(project, {id}, RunReader::Depth::Reports);
    if (found.empty())
        return {};
    const ExplainedRun &run = *found.front();
    RunTests own = RunTests::of(run, testedJobsText(run), isWatched(run.run, project.project()));
    const std::optional<PullRequest> pull =
        run.run.pullRequest ? listedPull(project, *run.run.pullRequest) : std::nullopt;
    TestResults results{.baseBranch = own.isWatched ? own.testedBranch
                            : pull                  ? pull->baseBranch
                                                    : watchedBranches(project.project(), run.run.workflowId).value(0),
                        .reports = int(std::ranges::count_if(
                            run.run.testReports, [](const StoredReport &each) { return each.counts.all > 0; })),
                        .counts = reportedCounts(run),
                        .problems = own.problems};
    if (own.failures.empty())
        return results;

    // The index has this run without its messages.
    std::vector<RunTests> runs = runsAround(project, selectionOf(project, {id}), run.run.created);
    std::erase_if(runs, [&](const RunTests &each) { return each.run.id == id; });
    const auto place = std::ranges::find_if(runs, [&](const RunTests &each) { return each.run.isAfter(own.run); });
    const auto position = int(place - runs.begin());
    runs.insert(place, std::move(own));
    const TestCatalogue &catalogue = testCatalogueOf(project);
    const TestLedger ledger(std::move(runs), catalogue);

    QStringList keys;
    for (const auto &[key, test] : ledger.failingTests()) {
        if (std::ranges::count(test.failures, position, &TestResult::run) > 0)
            keys.append(key);
    }
    const Listings listings = listingsOf(project, ledger, catalogue, keys);
    for (auto lists = listings.ofKeys.begin(); const QString &key : std::as_const(keys)) {
        project.stopIfCancelled();
        results.add(ledger, position, ledger.failingTests().at(key).name, ledger.resultsOf(key, *lists++));
    }
    results.rank();
    return results;
}

} // namespace runboard::indexing
