#include "models/analysis/runs/reportedtests.h"

#include "models/analysis/errors/testnames.h"
#include "models/domain/base/text.h"

#include "models/analysis/runs/reportauthors.h"
#include <ranges>
#include <set>

namespace runboard {

namespace {

JobError reportedError(const TestCase &test)
{
    JobError error{.annotation = {Annotation::Level::Failure,
                                  shortened((test.name + u'\n' + test.message).trimmed(), JobError::longestText)},
                   .errorClass = ErrorClass::Test,
                   .test = lastingTestName(test.name),
                   .cause = causeInTestMessage(test.message),
                   .isSeparate = true};
    // The rest of a message is mostly a stack, whose lines move with every edit.
    constexpr qsizetype linesCompared = 4;
    identify(error, {error.test, {}, error.cause, printableLines(test.message).mid(0, linesCompared).join(u'\n')});
    return error;
}

void showReportedError(Execution &job, const JobError &reported)
{
    const auto place = std::ranges::find_if(job.errors, &JobError::isGuess) - job.errors.begin();
    const auto saysIt = [&](const JobError &error) {
        return !error.isGuess && error.test.isEmpty() && !reported.cause.isEmpty()
            && error.annotation.message.contains(reported.cause);
    };
    if (place >= Explanation::mostErrors || std::ranges::any_of(job.errors, saysIt))
        return;
    job.errors.insert(place, reported);
    job.errors.removeIf(std::mem_fn(&JobError::isGuess));
    job.errors = job.errors.mid(0, Explanation::mostErrors);
}

bool namesTest(const Execution &job, const QString &key)
{
    return std::ranges::any_of(job.failedTests,
                               [&](const QString &test) { return areKeysOfOneTest(key, testKey(test)); });
}

/// Of the shards that share a report, each has the failures that its log names. The rest are those of the one whose log
/// names none, if there is just one.
std::optional<JobId> shardWithoutNamedTests(std::span<const Execution *const> shards)
{
    const auto namesNone = [](const Execution *job) { return job->failedTests.isEmpty(); };
    return std::ranges::count_if(shards, namesNone) == 1
        ? std::optional((*std::ranges::find_if(shards, namesNone))->job.id)
        : std::nullopt;
}

} // namespace

void addReportedTests(ExplainedRun &run)
{
    for (auto author = run.reportAuthors.begin(); const StoredReport &report : run.run.testReports) {
        std::optional<JobId> id = *author++;
        if (report.troubles.empty())
            continue;
        const std::vector<const Execution *> shards =
            id ? std::vector<const Execution *>() : failedShardsOf(run, report);
        if (!shards.empty())
            id = shardWithoutNamedTests(shards);
        const auto job = std::ranges::find(run.executions, id, [](const Execution &each) { return each.job.id; });
        if (job == run.executions.end() || !job->wentWrong())
            continue;
        QStringList known;
        std::ranges::transform(job->failedTests + job->retriedTests, std::back_inserter(known), testKey);
        for (const TestCase &test : report.troubles) {
            if (job->failures.gap() == Gap::Kind::TooManyFailures
                && job->failedTests.size() >= Explanation::mostFailedTests)
                break;
            const QString key = testKey(test.name);
            const auto isIt = [&](const QString &other) { return areKeysOfOneTest(key, other); };
            if (!test.failed() || std::ranges::any_of(known, isIt)
                || std::ranges::any_of(shards, [&](const Execution *shard) { return namesTest(*shard, key); }))
                continue;
            const JobError error = reportedError(test);
            job->failures.add(error);
            if (job->failedTests.size() < Explanation::mostFailedTests) {
                job->failedTests.append(error.test);
                showReportedError(*job, error);
            }
        }
    }
}

TestCounts reportedCounts(const ExplainedRun &run)
{
    TestCounts sum;
    std::map<std::pair<QString, std::optional<JobId>>, int> attempts;
    for (size_t index = run.run.testReports.size(); index-- > 0;) {
        const auto &[id, origin, list, counts, troubles, problem] = run.run.testReports[index];
        if (attempts.try_emplace({origin.name, run.reportAuthors[index]}, origin.attempt).first->second
            == origin.attempt)
            sum = {sum.all + counts.all, sum.failures + counts.failures, sum.errors + counts.errors,
                   sum.flaky + counts.flaky, sum.skipped + counts.skipped};
    }
    return sum;
}

} // namespace runboard
