#include "models/analysis/runs/testresults.h"

#include "models/domain/text.h"

#include <QRegularExpression>

namespace runboard {
namespace {

/// " ubuntu 24 04 gcc 14 ", so that whole words can be looked for whatever joined them.
QString spacedWords(const QString &text)
{
    static const QRegularExpression separators(uR"([^\p{L}\p{N}+]+)"_s);
    return QString(u' ' + text.toLower() + u' ').replace(separators, u" "_s);
}

const Execution *jobOfReport(const ExplainedRun &run, const TestReport &report)
{
    const std::vector<const Execution *> jobs = run.latestJobs();
    const QString place = spacedWords(report.artifact + u' ' + report.path);
    const Execution *best = jobs.size() == 1 ? jobs.front() : nullptr;
    qsizetype most = 0;
    for (const Execution *job : jobs) {
        const auto position = run.layout->find(job->job.name);
        QStringList values{job->job.name};
        if (position) {
            values.clear();
            for (const QString &axis : position->matrix->varyingAxes())
                values.append(position->entry->values[position->matrix->axes.indexOf(axis)]);
        }
        if (!std::ranges::all_of(values, [&](const QString &value) { return place.contains(spacedWords(value)); }))
            continue;
        const qsizetype length = values.join(QString()).size();
        if (length >= most && length > 0)
            best = std::exchange(most, length) == length ? nullptr : job;
    }
    return best;
}

} // namespace

TestResults collectTests(const ExplainedRun &run, const std::vector<TestReport> &reports)
{
    struct Trouble
    {
        std::optional<TestResults::Failure> failure;
        const TestReport *report = nullptr;
    };
    TestResults results{.reports = int(reports.size())};
    std::map<QString, std::map<QString, Trouble>> byTestAndCell;
    for (const TestReport &report : reports) {
        const Execution *job = jobOfReport(run, report);
        const QString cell = job ? job->label() : report.artifact;
        for (const TestCase &test : report.tests) {
            ++results.total;
            results.skipped += test.state == TestCase::State::Skipped;
            if (test.state == TestCase::State::Skipped)
                continue;
            Trouble &trouble = byTestAndCell[test.name][cell];
            if (test.state <= TestCase::State::Flaky) {
                const bool retried = test.state == TestCase::State::Flaky || (job && job->passedOnRetry);
                trouble = {
                    TestResults::Failure{cell, job ? std::optional(job->job.id) : std::nullopt, test.message, retried},
                    &report};
            } else if (trouble.failure && job && trouble.report != &report && !isFailure(job->outcome)) {
                trouble.failure->passedOnRetry = true;
            }
        }
    }

    for (const auto &[name, cells] : byTestAndCell) {
        TestResults::Test test{.name = name, .cells = int(cells.size())};
        for (const auto &[cell, trouble] : cells) {
            if (trouble.failure)
                test.failures.push_back(*trouble.failure);
        }
        if (!test.failures.empty())
            results.tests.push_back(std::move(test));
    }
    std::ranges::stable_sort(results.tests, std::greater(), &TestResults::Test::stillFailing);
    return results;
}

} // namespace runboard
