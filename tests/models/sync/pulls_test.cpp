#include "models/topics/changes/pulltext.h"
#include "tests/support/sandbox.h"
#include "tests/support/testing.h"

namespace runboard::test {

class PullsTest : public QObject
{
    Q_OBJECT

    static PullSummary pullOf(Sandbox &box, qint64 number) { return *box.snapshot()->findPull(number); }

    static QString blames(const PullSummary &summary)
    {
        QStringList words;
        for (const PullCheck &check : summary.checks) {
            if (check.blame())
                words.append(check.check.name + u':' + blameKey(*check.blame()));
        }
        return words.join(u' ');
    }

    static void verifyPollIsFree(Sandbox &box)
    {
        box.github.resetCounts();
        box.now += 1min;
        QVERIFY(box.sync({.thorough = false}).problems.empty());
        QVERIFY2(box.github->quotaUsed == 0 && box.github->count(u"graphql"_s) == 0,
                 qPrintable(box.github->requests.join(u'\n')));
    }

private slots:
    void tellsNewFailuresFromInheritedAndFlakyOnes()
    {
        const auto jobs = [](const QString &a, const QString &b, const QString &c, const QString &error) {
            return std::vector{job(u"a"_s, a, a == failed ? error.split(u',') : QStringList()), job(u"b"_s, b),
                               job(u"c"_s, c)};
        };
        const Run flaked = rerun(run(1, jobs(passed, failed, passed, {}), noon - 5h), {job(u"b"_s)});
        const Run broken = run(2, jobs(failed, passed, passed, u"no such header"_s), noon - 3h);
        Sandbox box({flaked, broken});
        const std::array own{jobs(failed, failed, failed, u"no such header"_s),
                             jobs(failed, passed, passed, u"no such header"_s),
                             jobs(failed, passed, passed, u"no such header,assertion violated"_s)};
        for (qint64 number = 10; const std::vector<Job> &each : own) {
            const PullRequest pull = pullRequest(number, u"head%1"_s.arg(number), broken.commit, noon - 1h);
            box.github->codeHost.pulls.push_back(pull);
            box.github->runs.push_back(runOf(pull, run(number++, each, noon - 1h)));
        }
        QVERIFY(box.sync().problems.empty());
        QCOMPARE(blames(pullOf(box, 10)), u"c:new b:flaky a:inherited");
        // The logs have expired, and annotations may not tell all.
        QCOMPARE(holdUpsText(pullOf(box, 11)).headline, u"Probably inherits 1 failure from main.");
        QCOMPARE(blames(pullOf(box, 12)), u"a:new");
        verifyPollIsFree(box);
    }

    void aNameExcusesOnlyWhereNeitherSideHasAnError()
    {
        const auto failing = [](const QStringList &a, const QStringList &b) {
            return std::vector{job(u"a"_s, failed, a), job(u"b"_s, failed, b)};
        };
        const Run flaked =
            rerun(run(1, {job(u"a"_s), job(u"b"_s, failed, {u"the port is taken"_s})}, noon - 5h), {job(u"b"_s)});
        const Run broken = run(2, {job(u"a"_s, failed), job(u"b"_s)}, noon - 3h);
        Sandbox box({flaked, broken});
        for (qint64 number = 10; const std::vector<Job> &each : {failing({u"a real bug"_s}, {u"another real bug"_s}),
                                                                 failing({}, {u"the port is taken"_s})}) {
            const PullRequest pull = pullRequest(number, u"head%1"_s.arg(number), broken.commit, noon - 1h);
            box.github->codeHost.pulls.push_back(pull);
            box.github->runs.push_back(runOf(pull, run(number++, each, noon - 1h)));
        }
        QVERIFY(box.sync().problems.empty());
        QCOMPARE(blames(pullOf(box, 10)), u"a:new b:new");
        QVERIFY(pullOf(box, 10).flakyReruns({}).empty());
        const PullSummary excused = pullOf(box, 11);
        QCOMPARE(holdUpsText(excused).text(), u"1 failure is probably a flake. Probably inherits 1 failure from main.");
        QCOMPARE(excused.flakyReruns({}), (std::vector{std::pair(Action::RerunJob, *excused.checks.at(0).link)}));
    }

    void aRequiredCheckOrTheMergeQueueHoldsItUp()
    {
        PullRequest pull = pullRequest(7, u"head"_s, u"base"_s, noon - 3h);
        Run queued = startedBy(u"merge_group"_s, run(2, {job(u"a"_s, failed)}, noon - 1h));
        queued.branch = u"gh-readonly-queue/main/pr-7-abc"_s;
        Sandbox box({runOf(pull, run(1, {job(u"a"_s)}, noon - 2h)), queued});
        box.github->codeHost.pulls = {pull};
        box.github->codeHost.requiredChecks = {u"a"_s, u"sign-off"_s};
        QVERIFY(box.sync().problems.empty());
        QCOMPARE(holdUpsText(pullOf(box, 7)).text(),
                 u"Required, but not reported: sign-off. Its merge-queue run did not pass.");
    }

    void runsOfForksAndFromBeforeAForcePushBelongToTheirPullRequest()
    {
        PullRequest earlier = pullRequest(1, u"aaa"_s, u"base"_s, noon - 50h);
        earlier.fork = u"visitor/app"_s;
        earlier.branch = u"main"_s;
        PullRequest later = earlier;
        earlier.state = PullRequest::State::Merged;
        earlier.closed = noon - 40h;
        later.number = 2;
        later.head = u"before"_s;
        later.created = later.updated = noon - 3h;
        Sandbox box({runOf(earlier, run(1, {job(u"a"_s)}, noon - 49h)),
                     runOf(later, run(2, {job(u"a"_s, failed)}, noon - 2h))});
        later.head = u"after"_s;
        box.github->runs.push_back(runOf(later, run(3, {job(u"a"_s)}, noon - 1h)));
        box.github->runs.push_back(run(4, {job(u"a"_s)}));
        box.github->codeHost.pulls = {earlier, later};
        box.github->codeHost.deployments = {
            {u"1"_s, u"preview"_s, u"before"_s, {}, {}, noon - 2h, noon - 2h, Status{u"error"_s}}};
        QVERIFY(box.sync().problems.empty());

        QList<qint64> numbers;
        for (const SnapshotPtr snapshot = box.snapshot(); const ExplainedRunPtr &each : snapshot->runs)
            numbers.append(each->run.pullRequest.value_or(0));
        QCOMPARE(numbers, (QList<qint64>{0, 2, 2, 1}));
        QCOMPARE(
            holdUpsText(pullOf(box, 2)).text(),
            u"Nothing holds it up. main has had 1 commit since it was tested. The preview deployment failed, on an earlier commit.");
    }

    void aProjectWithoutRunsShowsItsStatusesAndNoticesWhenOneChanges()
    {
        Sandbox box;
        PullRequest pull = pullRequest(3, u"head"_s, u"base"_s, noon - Days(400));
        pull.draft = true;
        pull.inspection = {.review = Inspection::Review::ChangesRequested, .conflicts = true};
        box.github->codeHost.pulls = {pull};
        std::vector checks{commitStatus(u"docs"_s, failed), commitStatus(u"gpu"_s, u"error"_s),
                           commitStatus(u"cpu"_s, u"pending"_s),
                           Check{Check::Kind::App, u"lint"_s, {failed}, u"Linter"_s}};
        box.github->codeHost.checks = {{u"head"_s, checks}, {u"base"_s, {checks[0]}}, {u"main"_s, {checks[3]}}};
        QVERIFY(box.sync().problems.empty());
        QCOMPARE(blames(pullOf(box, 3)), u"gpu:new docs:inherited lint:inherited");
        VERIFY_CONTAINS(holdUpsText(pullOf(box, 3)).detail,
                        u"1 check still to finish. Conflicts with main. Changes requested. Still a draft.");
        QCOMPARE(box.snapshot()->tip.checks.size(), 1);
        verifyPollIsFree(box);

        box.github->codeHost.checks[u"head"_s][2].status.raw = passed;
        QVERIFY(box.sync().problems.empty());
        QCOMPARE(checksText(pullOf(box, 3)), u"3 failed, 1 passed");
    }

    void aRunThatSkippedEverythingHidesNoFailureOnItsCommit()
    {
        const PullRequest pull = pullRequest(1, u"head"_s, u"base"_s, noon - 2h);
        const Run edited = withStatus(run(2, {job(u"a"_s, skipped)}), skipped);
        Sandbox box({runOf(pull, run(1, {job(u"a"_s, failed)}, noon - 1h)), runOf(pull, edited)});
        box.github->codeHost.pulls = {pull};
        QVERIFY(box.sync().problems.empty());
        QCOMPARE(blames(pullOf(box, 1)), u"a:new");
    }

    void checksThatHaveExpiredStay()
    {
        Sandbox box;
        box.github->codeHost.pulls = {pullRequest(1, u"head"_s, u"base"_s, noon)};
        box.github->codeHost.checks[u"head"_s] = {commitStatus(u"docs"_s, failed), commitStatus(u"gpu"_s, passed)};
        QVERIFY(box.sync().problems.empty());
        box.github->codeHost.checks.clear();
        box.github->codeHost.pulls[0].updated += 1h;
        QVERIFY(box.sync().problems.empty());
        QCOMPARE(checksText(pullOf(box, 1)), u"1 failed, 1 passed");
    }

    void readsLongRollupsAndFallsBackToRest()
    {
        for (const bool hasGraphQl : {true, false}) {
            Sandbox box;
            box.github->codeHost.pulls = {pullRequest(1, u"head"_s, u"base"_s, noon)};
            for (int number = 0; number < 250; ++number)
                box.github->codeHost.checks[u"head"_s].push_back(commitStatus(QString::number(number), passed));
            if (!hasGraphQl)
                box.github->faults = {{u"graphql"_s, {502}}};
            QVERIFY(box.sync().problems.empty());
            QCOMPARE(checksText(pullOf(box, 1)), u"250 passed");
        }
    }

    void believesOnlyCodecovsOwnCommentAndFollowsItsEdits()
    {
        Sandbox box;
        box.github->codeHost.pulls = {pullRequest(1, u"head"_s, u"base"_s, noon)};
        box.github->codeHost.pulls[0].inspection.coverageComment = u"Project coverage is 70.00%."_s;
        box.github->codeHost.commentAuthor = u"someone"_s;
        QVERIFY(box.sync().problems.empty() && !pullOf(box, 1).coverage);

        box.github->codeHost.commentAuthor = u"codecov[bot]"_s;
        box.github->codeHost.pulls[0].updated += 1min;
        QVERIFY(box.sync().problems.empty());
        verifyPollIsFree(box);
        box.github->codeHost.pulls[0].inspection.coverageComment = u"Project coverage is 75.00%."_s;
        QVERIFY(box.sync().problems.empty());
        QCOMPARE(pullOf(box, 1).coverage.value().diff.text(), u"75.00%");
    }

    void keepsEachEnvironmentsHistory()
    {
        Sandbox box;
        for (int id = 6; id > 0; --id)
            box.github->codeHost.deployments.push_back({QString::number(id),
                                                        id % 2 ? u"staging"_s : u"production"_s,
                                                        u"c"_s,
                                                        {},
                                                        {},
                                                        noon + id * 1min,
                                                        noon + id * 1min,
                                                        Status{id == 6 ? u"in_progress"_s : passed}});
        QVERIFY(box.sync().problems.empty());
        QCOMPARE(box.github->count(u"/statuses"_s), 1);
        verifyPollIsFree(box);
        box.github->codeHost.deployments[0].status->raw = failed;
        QVERIFY(box.sync().problems.empty());
        const Environment production = box.snapshot()->environments.at(0);
        QVERIFY(production.name == u"production" && production.history.size() == 3);
        QVERIFY(production.history[0].deployment.outcome() == Outcome::Failed
                && production.history[1].deployment.outcome() == Outcome::Passed);
    }

    void aTokenThatMayNotReadPullRequestsIsANote()
    {
        Sandbox box(history(2, 1));
        box.github->faults = {{u"/pulls"_s, {403, {}, R"({"message": "Resource not accessible"})"}}};
        QVERIFY(box.sync().problems.empty());
        VERIFY_CONTAINS(box.snapshot()->notes().join(u' '), u"Could not fetch the pull requests");
        box.github.resetCounts();
        QVERIFY(box.sync({.mode = SyncRequest::Mode::Background, .thorough = false}).problems.empty());
        QCOMPARE(box.github->count(u"/pulls"_s), 0);
        box.github->faults.clear();
        QVERIFY(box.sync().problems.empty() && box.snapshot()->notes().isEmpty());
    }
};

RUNBOARD_TEST(PullsTest)

} // namespace runboard::test

#include "pulls_test.moc"
