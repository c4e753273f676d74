#include "models/analysis/tests/testflakes.h"

#include "models/analysis/errors/testnames.h"

namespace runboard {

void alignWithTests(std::vector<Finding> &findings, std::span<const TestSummary> tests)
{
    QHash<QString, const TestSummary *> byKey;
    for (const TestSummary &test : tests)
        byKey.insert(test.key, &test);
    const auto testOf = [&](const Finding &finding) -> const TestSummary * {
        if (finding.kind() != Finding::Kind::Flaky || finding.tests.isEmpty())
            return nullptr;
        const QString key = testKey(finding.tests.first());
        if (const TestSummary *test = byKey.value(key))
            return test;
        const auto found =
            std::ranges::find_if(tests, [&](const TestSummary &test) { return areKeysOfOneTest(test.key, key); });
        return found == tests.end() ? nullptr : &*found;
    };

    // A job's log may not name the test that its report does.
    for (const TestSummary &test : tests) {
        const auto isOfItsJob = [&](const Finding &finding) {
            return finding.kind() == Finding::Kind::Flaky && finding.tests.isEmpty()
                && finding.count == test.redRuns.size() && finding.workflowId == test.latestFailure.run.workflowId
                && finding.jobs.contains(test.latestFailure.name);
        };
        const auto isOfIt = [&](const Finding &finding) { return testOf(finding) == &test; };
        const auto ofJob = std::ranges::find_if(findings, isOfItsJob);
        if (ofJob != findings.end() && (test.state == ProblemState::Flaky || test.state == ProblemState::Recovered)
            && std::ranges::none_of(findings, isOfIt))
            ofJob->tests = {test.name};
    }

    std::set<const TestSummary *> named;
    std::erase_if(findings, [&](const Finding &finding) {
        const TestSummary *test = testOf(finding);
        return finding.kind() == Finding::Kind::Flaky && !finding.tests.isEmpty()
            && (!test || test->state != ProblemState::Flaky || !named.insert(test).second);
    });

    // Tests that only ever failed together are one flake.
    std::map<QList<int>, size_t> byRedRuns;
    for (size_t place = 0; place < findings.size(); ++place) {
        if (const TestSummary *test = testOf(findings[place])) {
            findings[place].tests = {test->name};
            findings[place].count = int(test->redRuns.size());
            byRedRuns.emplace(test->redRuns, place);
        }
    }
    for (const TestSummary &test : tests) {
        if (test.state != ProblemState::Flaky || test.failures == 0 || named.contains(&test))
            continue;
        const auto [place, isNew] = byRedRuns.try_emplace(test.redRuns, findings.size());
        if (isNew) {
            const RunHeader &run = test.latestFailure.run;
            JobError error{.errorClass = ErrorClass::Test, .test = test.name, .cause = test.cause, .isSeparate = true};
            identify(error, {test.name, {}, test.cause, test.cause});
            findings
                .emplace_back(Finding{.facts = Flake{.retries = test.passesOnRetry},
                                      .key = findingKindKey(Finding::Kind::Flaky) + u'/' + test.key,
                                      .workflow = run.workflow,
                                      .count = int(test.redRuns.size()),
                                      .when = run.created,
                                      .workflowId = run.workflowId,
                                      .confirmed = test.redRuns.size() > 1,
                                      .error = error})
                .cite({&test.latestFailure, 1});
        }
        findings[place->second].tests.append(test.name);
    }
}

} // namespace runboard
