#include "models/domain/base/text.h"
#include "models/providers/github/githubparsers.h"
#include "tests/support/testing.h"

namespace runboard::test {

class GitHubParsersTest : public QObject
{
    Q_OBJECT

    static Json json(const char *text) { return must(Json::parse(text)); }

private slots:
    void aRunNeedsOnlyAnIdAndADate()
    {
        const Run run = must(github::parseRun(
            json(R"({"id": 61806350920, "created_at": "2026-01-02T03:04:05Z", "name": null, "event": "push",
            "status": "completed", "conclusion": "new_word", "head_repository": null, "path": "a.yml@main", "run_number": "x"})")));
        QCOMPARE(run.id.value, u"61806350920");
        QCOMPARE(run.status.outcome, Outcome::Unknown);
        QCOMPARE(run.status.raw, u"new_word");
        QCOMPARE(run.workflowPath, u"a.yml");
        QVERIFY(!run.live && run.fork.isEmpty() && !run.started);
    }

    void aBodyOfAnotherShapeIsAnErrorAndNotAnEmptyList()
    {
        QVERIFY(!github::parseRuns(json(R"({"message": "Hello"})")));
        QVERIFY(!github::parseJobs(json(R"({"jobs": [{"name": "no id"}]})")));
        QVERIFY(!github::parseAnnotations(json("{}")));
        QVERIFY(!github::parseRepository(json("[]"), {}));
    }

    void aPullRequestFromADeletedForkIsNotTheProjectsBranch()
    {
        const Run run = must(github::parseRun(json(
            R"({"id": 1, "created_at": "2026-01-02T03:04:05Z", "event": "pull_request", "head_branch": "main"})")));
        QVERIFY(run.branchLabel() != u"main");
    }

    void graphQlKeepsWholeJobsAndLeavesTheRest()
    {
        const auto suites = must(
            github::parseSuites(json(R"({"errors": [{"type": "NOT_FOUND"}], "data": {"s0": null, "s1": {"checkRuns": {
            "pageInfo": {"hasNextPage": true, "endCursor": "next"}, "nodes": [null,
            {"databaseId": 5, "annotations": {"totalCount": 1, "nodes": [{"annotationLevel": "WARNING", "message": "m", "path": ".github", "location": {"start": {"line": 9}}}]}},
            {"databaseId": 6, "annotations": {"totalCount": 51, "nodes": []}}, {"databaseId": 7, "annotations": null}]}}}})"),
                                2));
        QVERIFY(suites.at(0).byJob.empty());
        QCOMPARE(suites.at(1).byJob.size(), 1);
        QCOMPARE(suites.at(1).byJob.at(JobId(5)).at(0), (Annotation{Annotation::Level::Warning, u"m"_s}));
        QCOMPARE(suites.at(1).cursor, u"next");
        QVERIFY(github::parseSuites(json(R"({"data": {}, "errors": [{"type": "RESOURCE_LIMITS_EXCEEDED"}]})"), 1)
                    .error()
                    .isTransient());
    }
};

RUNBOARD_TEST(GitHubParsersTest)

} // namespace runboard::test

#include "githubparsers_test.moc"
