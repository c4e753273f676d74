#include "models/analysis/tests/runtests.h"

#include "models/analysis/errors/testnames.h"
#include "models/domain/base/text.h"

#include <QRegularExpression>

namespace runboard {

namespace {

constexpr QChar betweenJobs(0x1e);
constexpr QChar betweenFields(0x1f);

/// Sorted, each once.
QStringList testedJobNames(const ExplainedRun &run)
{
    QStringList names;
    names.reserve(std::ssize(run.executions));
    for (const Execution &job : run.executions)
        names.append(job.job.name);
    names.sort();
    names.erase(std::ranges::unique(names).begin(), names.end());
    return names;
}

class FailureGatherer
{
public:
    explicit FailureGatherer(RunTests::Failures &failures, QHash<QString, quint64> &causeKeys)
        : m_tests(failures.tests)
        , m_causeKeys(causeKeys)
    {
    }

    void addReported(const TestCase &test, bool hasJobPassed)
    {
        const auto [entry, isNew] = m_places.try_emplace(testKey(test.name), m_tests.size());
        if (isNew) {
            m_tests.push_back({.name = lastingTestName(test.name), .wasRetried = true, .message = test.message});
            addCause(m_tests.back(), causeInTestMessage(test.message));
        }
        m_tests[entry->second].wasRetried &= !test.failed() || (test.isListedAsPassedLater && hasJobPassed);
    }

    /// After all its reports.
    void addLogged(const Execution &job)
    {
        for (const QString &name : job.retriedTests) {
            const auto isIt = [key = testKey(name)](const auto &each) { return areKeysOfOneTest(each.first, key); };
            if (std::ranges::none_of(m_places, isIt))
                m_tests.push_back({.name = name, .wasRetried = true, .isOnlyInLog = true});
        }
        for (const QString &name : job.failedTests) {
            const QString key = testKey(name);
            auto known = m_places.find(key);
            if (known != m_places.end())
                m_tests[known->second].name = name;
            else
                known =
                    std::ranges::find_if(m_places, [&](const auto &each) { return areKeysOfOneTest(each.first, key); });
            TestFailure &failure = known != m_places.end()
                ? m_tests[known->second]
                : m_tests.emplace_back(TestFailure{.name = name, .isOnlyInLog = true});
            const QList<JobError> &errors =
                std::ranges::count(job.errors, name, &JobError::test) > 0 ? job.errors : job.failures.found();
            if (const auto error = std::ranges::find(errors, name, &JobError::test); error != errors.end()) {
                addCause(failure, error->isGuess ? QString() : error->cause);
                if (failure.message.isEmpty())
                    failure.message = error->annotation.message;
            }
        }
    }

private:
    void addCause(TestFailure &failure, const QString &cause)
    {
        if (cause.isEmpty())
            return;
        quint64 &key = m_causeKeys[cause];
        if (key == 0)
            key = errorKey({}, {}, cause).toULongLong(nullptr, 16);
        failure.cause = cause;
        if (!failure.causeKeys.contains(key))
            failure.causeKeys.append(key);
    }

    std::vector<TestFailure> &m_tests;
    QHash<QString, quint64> &m_causeKeys;
    std::map<QString, size_t> m_places;
};

/// Without a run's id or its commit, which would make each run's a configuration of its own.
QString lastingName(const ReportOrigin &origin)
{
    static const QRegularExpression id(uR"([-_ ]?(?=[0-9a-f]*\d)[0-9a-f]{6,})"_s);
    const QString name = printable(origin.name).remove(id);
    return name.isEmpty() ? Tr::tr("Test results") : name;
}

/// A report whose job is not known may tell of a failure that a job's log has told already.
void dropWhatLogsSay(RunTests &tests)
{
    QSet<QString> logged;
    for (const RunTests::Failures &each : tests.failures) {
        for (const TestFailure &failure : each.tests) {
            if (failure.isOnlyInLog)
                logged.insert(testKey(failure.name));
        }
    }
    for (RunTests::Failures &each : tests.failures) {
        const auto isLogged = [&](const TestFailure &failure) {
            const QString key = testKey(failure.name);
            return std::ranges::any_of(logged, [&](const QString &other) { return areKeysOfOneTest(key, other); });
        };
        // Its list would then count as a pass of that test.
        if (!each.id && std::erase_if(each.tests, isLogged) > 0)
            std::erase_if(tests.reports,
                          [&](const RunTests::Report &report) { return report.place.artifact == each.place.artifact; });
    }
    std::erase_if(tests.failures, [](const RunTests::Failures &each) { return each.tests.empty(); });
}

} // namespace

QString testedJobsText(const ExplainedRun &run)
{
    QStringList jobs;
    QHash<const Matrix *, QStringList> tellingAxes;
    const auto isShard = [](const QString &axis) { return axis == shardAxis || axis == shardCountAxis; };
    for (const QString &name : testedJobNames(run)) {
        const auto position = run.layout->find(name);
        if (!position) {
            jobs.append(printable(name) + betweenFields + printable(name));
            continue;
        }
        const Matrix &matrix = *position->matrix;
        if (!tellingAxes.contains(&matrix))
            tellingAxes.insert(&matrix, matrix.tellingAxes(std::not_fn(isShard)));
        QStringList label{matrix.title};
        QStringList leaves;
        for (qsizetype axis = 0; axis < matrix.axes.size(); ++axis) {
            const QString &value = position->entry->values[axis];
            if (isShard(matrix.axes[axis]) || value.isEmpty())
                continue;
            leaves << printable(matrix.axes[axis]) << printable(value);
            if (tellingAxes.value(&matrix).contains(matrix.axes[axis]))
                label.append(value);
        }
        jobs.append((QStringList{printable(name), printable(dotted(label))} + leaves).join(betweenFields));
    }
    return jobs.join(betweenJobs);
}

std::vector<TestedJob> testedJobsIn(const QString &text)
{
    std::vector<TestedJob> jobs;
    for (const QString &record : text.split(betweenJobs, Qt::SkipEmptyParts)) {
        const QStringList fields = record.split(betweenFields);
        TestedJob &job = jobs.emplace_back(TestedJob{fields.value(0), fields.value(1)});
        for (qsizetype index = 2; index + 1 < fields.size(); index += 2)
            job.axes.append({fields[index], fields[index + 1]});
    }
    return jobs;
}

bool TestFailure::hasCauseOf(const TestFailure &other) const
{
    return causeKeys == other.causeKeys || std::ranges::find_first_of(causeKeys, other.causeKeys) != causeKeys.end();
}

RunTests RunTests::of(const ExplainedRun &run, const QString &jobs, bool isWatched)
{
    RunTests tests{run.mention(),         qHash(run.run.commit, 0),
                   run.run.branchLabel(), run.run.testedBranch(),
                   run.run.pullRequest,   isWatched,
                   run.run.trigger,       jobs};
    const auto hasPassed = [](const Execution &job) { return job.outcome == Outcome::Passed; };
    if (run.run.testReports.empty() && std::ranges::all_of(run.executions, hasPassed))
        return tests;

    const QStringList names = testedJobNames(run);
    const auto placeOf = [&](const Execution &job) {
        return Place{int(std::ranges::lower_bound(names, job.job.name) - names.begin()), job.job.attempt};
    };
    for (const Execution *job : run.results()) {
        if (!hasPassed(*job))
            tests.notPassed.append(placeOf(*job).job);
    }

    std::map<std::pair<std::optional<JobId>, QString>, std::vector<const StoredReport *>> troubled;
    for (auto author = run.reportAuthors.begin(); const StoredReport &report : run.run.testReports) {
        const std::optional<JobId> id = *author++;
        const Place place = id ? placeOf(*run.find(*id)) : Place{.artifact = lastingName(report.origin)};
        // One whose tests were all skipped has no list, and shows that its job has not run them.
        if (report.list > 0 || report.counts.skipped > 0)
            tests.reports.push_back({place, report.id, report.list});
        if (!report.troubles.empty())
            troubled[{id, place.artifact}].push_back(&report);
        if (!report.problem.isEmpty())
            tests.problems.append(
                printable(dotted({report.origin.name, report.origin.path}) + u": "_s + report.problem));
    }
    for (const Execution &job : run.executions) {
        if (!job.failedTests.isEmpty() || !job.retriedTests.isEmpty())
            troubled.try_emplace({job.job.id, {}});
    }

    QHash<QString, quint64> causeKeys;
    for (const auto &[owner, reports] : troubled) {
        Failures &failures = tests.failures.emplace_back(
            Failures{.place = {.artifact = owner.second}, .id = owner.first, .turnedRed = isFailure(run.outcome)});
        FailureGatherer gatherer(failures, causeKeys);
        const Execution *job = owner.first ? run.find(*owner.first) : nullptr;
        for (const StoredReport *report : reports) {
            for (const TestCase &test : report->troubles)
                gatherer.addReported(test, (job ? job->outcome : run.outcome) == Outcome::Passed);
        }
        if (!job)
            continue;
        gatherer.addLogged(*job);
        const auto retry = std::ranges::find_if(run.executions, [&](const Execution &later) {
            return later.passedOnRetry && later.job.attempt > job->job.attempt && later.key() == job->key();
        });
        failures.place = placeOf(*job);
        failures.runnerTime = job->runnerTime.value_or(0s);
        failures.turnedRed = isFailure(job->outcome);
        failures.passedLater = retry != run.executions.end();
        failures.retryHasReport =
            failures.passedLater && std::ranges::count(run.reportAuthors, std::optional(retry->job.id)) > 0;
    }
    dropWhatLogsSay(tests);
    return tests;
}

void RunTests::dropMessages()
{
    for (Failures &each : failures) {
        for (TestFailure &failure : each.tests)
            failure.message.clear();
    }
}

void RunTests::dropJobs(const std::function<bool(JobId)> &isDropped)
{
    std::erase_if(failures, [&](const Failures &each) {
        if (!each.id || !isDropped(*each.id))
            return false;
        std::erase_if(reports, [&](const Report &report) {
            return report.place.job == each.place.job && report.place.attempt == each.place.attempt;
        });
        return true;
    });
}

} // namespace runboard
