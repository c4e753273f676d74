#include "models/providers/jenkins/jenkinsreports.h"

#include "models/domain/base/text.h"
#include "models/providers/jenkins/jenkinsparsers.h"
#include "models/providers/rest/restprovider.h"

#include <QRegularExpression>

namespace runboard::jenkins {
namespace {

/// The attribute and the body of a JUnit failure. Jest writes only the body.
QString joinedFailureText(const QString &message, const QString &trace)
{
    return message.isEmpty() || trace.isEmpty() ? message + trace : message + u'\n' + trace;
}

void addSuites(const Json &result, const QString &cell, std::vector<TestReport> &reports)
{
    static const QHash<QString, TestCase::State> states{{u"FAILED"_s, TestCase::State::Failed},
                                                        {u"REGRESSION"_s, TestCase::State::Failed},
                                                        {u"PASSED"_s, TestCase::State::Passed},
                                                        {u"FIXED"_s, TestCase::State::Passed}};
    for (const Json &suite : result["suites"].items()) {
        const QString place = cell + suite["enclosingBlockNames"].texts().join(u' ');
        if (reports.empty() || reports.back().origin.name != place)
            reports.push_back({{.name = place}});
        for (const Json &test : suite["cases"].items()) {
            TestCase::State state = states.value(test["status"].text(), TestCase::State::Skipped);
            QString message = joinedFailureText(test["errorDetails"].text(), test["errorStackTrace"].text());
            if (const std::vector<Json> tries = test["flakyFailures"].items();
                state == TestCase::State::Passed && !tries.empty()) {
                state = TestCase::State::Flaky;
                message = joinedFailureText(tries.front()["message"].text(), tries.front()["stackTrace"].text());
            }
            reports.back().tests.push_back({testName(test["className"].text(), test["name"].text()), state, message,
                                            millisecondsOf(test["duration"].number())});
        }
    }
}

} // namespace

std::optional<Annotation> parseIssue(const Json &issue)
{
    static const QRegularExpression workspace(uR"(^.*[/\\]workspace[/\\][^/\\]+[/\\])"_s);
    const QString severity = issue["severity"].text();
    Annotation annotation{severity == u"ERROR"     ? Annotation::Level::Failure
                              : severity == u"LOW" ? Annotation::Level::Notice
                                                   : Annotation::Level::Warning,
                          issue["message"].text(), issue["type"].text(), issue["fileName"].text().remove(workspace)};
    if (issue["lineStart"].integer() > 0)
        annotation.line = int(*issue["lineStart"].integer());
    return annotation.message.isEmpty() ? std::nullopt : std::optional(annotation);
}

std::vector<TestReport> parseTestReport(const Json &body)
{
    std::vector<TestReport> reports;
    addSuites(body, {}, reports);
    for (const Json &child : body["childReports"].items())
        addSuites(child["result"], cellOf(child["child"]), reports);
    return reports;
}

std::vector<Commit> parseChangeSets(const Json &build)
{
    std::vector<Json> sets = build["changeSets"].items();
    sets.push_back(build["changeSet"]);
    std::vector<Commit> commits;
    for (const Json &set : sets) {
        for (const Json &item : set["items"].items())
            commits.push_back({item["commitId"].text(), item["msg"].text(), item["author"]["fullName"].text()});
    }
    return commits;
}

std::optional<Percent> coverageOf(const Json &summary)
{
    return percentFromText(summary["projectStatistics"]["line"].text());
}

} // namespace runboard::jenkins
