#include "models/monitor/commitfollower.h"
#include "models/monitor/newsfinder.h"
#include "models/topics/changes/ownchanges.h"
#include "tests/support/needs.h"
#include "tests/support/pushedchange.h"
#include "tests/support/testing.h"

namespace runboard::test {

class FollowerTest : public QObject
{
    Q_OBJECT

    static CommitFollower followerOf(PushedChange &box)
    {
        return {box.environment(), box.token, box.project(), {box.pull.head, {}, box.pull.branch, u"acme"_s}};
    }

    static WaitState stateAfterALook(CommitFollower &follower)
    {
        must(follower.look());
        return follower.state(false);
    }

private slots:
    void initTestCase() { NEEDS_PROGRAM("git"); }

    void nothingYetIsNoPass()
    {
        PushedChange box;
        CommitFollower follower = followerOf(box);
        QCOMPARE(stateAfterALook(follower), WaitState::Pending);
        box.addOwnRun({}, u"queued"_s);
        QCOMPARE(stateAfterALook(follower), WaitState::Pending);
        box.github->runs.pop_back();
        box.addOwnRun({}).updated = box.now;
        box.github->codeHost.requiredChecks = {u"ci/other"_s};
        QCOMPARE(stateAfterALook(follower), WaitState::Pending);
        box.github->codeHost.checks[box.pull.head] = {commitStatus(u"ci/other"_s, u"success"_s)};
        QCOMPARE(stateAfterALook(follower), WaitState::Ready);
        QVERIFY(!box.snapshot()->project().marks.syncedAt);
    }

    void thePreviousHeadsPassDoesNotCount()
    {
        PushedChange box;
        box.addOwnRun({});
        CommitFollower follower(box.environment(), box.token, box.project(),
                                {u"f00d"_s, {}, box.pull.branch, u"acme"_s});
        QCOMPARE(stateAfterALook(follower), WaitState::Pending);
        QCOMPARE(follower.answer()->change.pull.number, 7);
        *box.slept = 6min;
        QCOMPARE(stateAfterALook(follower), WaitState::CannotTell);
    }

    void aPassOnItsBranchSaysNothingOfWhatStartsNext()
    {
        PushedChange box;
        Run &earlier = box.addRun({}, box.now - 3h);
        earlier = runOf(pullRequest(6, u"other"_s, {}, box.now - 4h), earlier);
        Run &docs = box.addRun({}, box.now - 20min);
        std::tie(docs.commit, docs.branch, docs.workflowId, docs.workflow) =
            std::tuple(box.pull.head, box.pull.branch, u"9"_s, u"Docs"_s);
        box.github->codeHost.pulls[0].created = box.now - 1min;
        CommitFollower follower = followerOf(box);
        QCOMPARE(stateAfterALook(follower), WaitState::Pending);
        VERIFY_CONTAINS(follower.answer()->gaps().join(u' '), u"Expected to start, as on the commits before: CI.");
    }

    void aFastForwardWaitsForTheRunsOfMain()
    {
        PushedChange box;
        box.github->codeHost.pulls.clear();
        box.github->runs.pop_back();
        Run &tested = box.addRun({}, box.now - 20min);
        tested.branch = u"topic"_s;
        CommitFollower follower(box.environment(), box.token, box.project(), {tested.commit, {}, u"main"_s, u"acme"_s});
        QCOMPARE(stateAfterALook(follower), WaitState::Pending);
        const QString commit = tested.commit;
        box.addRun({}, box.now - 10min).commit = commit;
        QCOMPARE(stateAfterALook(follower), WaitState::Ready);
    }

    void saysThatTheBranchHasMovedOn()
    {
        PushedChange box;
        box.addOwnRun({}, u"in_progress"_s);
        CommitFollower follower = followerOf(box);
        QCOMPARE(stateAfterALook(follower), WaitState::Pending);
        box.github->codeHost.pulls[0].head = u"f00df00d"_s;
        QCOMPARE(stateAfterALook(follower), WaitState::Pending);
        VERIFY_CONTAINS(follower.answer()->gaps().join(u' '), u"has moved on to f00df00");
        QCOMPARE(follower.answer()->change.pull.head, box.pull.head);
    }

    void tellsWhoseEachFailureIs_data()
    {
        QTest::addColumn<QByteArray>("windows");
        QTest::addColumn<QString>("others");
        QTest::addColumn<int>("state");
        QTest::addColumn<QString>("blames");
        const QByteArray inherited = PushedChange::onMain;
        QTest::newRow("all excused") << inherited << passed << int(WaitState::Excused) << "flaky inherited";
        QTest::newRow("while jobs run") << inherited << "in_progress" << int(WaitState::Pending) << "flaky inherited";
        QTest::newRow("a job was cancelled")
            << inherited << cancelled << int(WaitState::CannotTell) << "flaky inherited";
        QTest::newRow("its own beside main's") << inherited + "\na.c:1:1: error: mine" << "in_progress"
                                               << int(WaitState::HasNewFailure) << "new flaky inherited";
    }

    void tellsWhoseEachFailureIs()
    {
        QFETCH(QByteArray, windows);
        QFETCH(QString, others);
        PushedChange box;
        box.sync();
        box.addOwnRun({{u"net"_s, PushedChange::flake}, {u"windows"_s, windows}}, others);
        CommitFollower follower = followerOf(box);
        QTEST(int(stateAfterALook(follower)), "state");
        QStringList blames;
        for (const Failure &failure : follower.answer()->failures) {
            blames.append(blameKey(failure.blame));
            QCOMPARE(failure.text().contains(u"mine"), failure.blame == Blame::New);
        }
        QTEST(blames.join(u' '), "blames");
    }

    void waitsForALogAndOutlivesAFault()
    {
        PushedChange box;
        box.addOwnRun({{u"windows"_s, PushedChange::onMain}});
        CommitFollower follower = followerOf(box);
        box.github->faults = {{u"head_sha"_s, {502}}};
        QVERIFY(!follower.look());
        box.github->faults = {{u"/logs"_s, {502}}};
        QCOMPARE(stateAfterALook(follower), WaitState::Pending);
        box.github->faults.clear();
        QCOMPARE(stateAfterALook(follower), WaitState::Excused);
    }

    void aPushDoesNotInheritFromItself()
    {
        PushedChange box;
        const QString commit = box.addRun({{u"test"_s, PushedChange::own}}, box.now - 2h).commit;
        box.addRun({{u"test"_s, PushedChange::own}}, box.now - 2h);
        CommitFollower follower(box.environment(), box.token, box.project(), {commit, {}, u"main"_s, u"acme"_s});
        box.github->codeHost.pulls.clear();
        QCOMPARE(stateAfterALook(follower), WaitState::HasNewFailure);
    }

    void saysWhenTheBaseHasAFix()
    {
        PushedChange box;
        box.addOwnRun({{u"windows"_s, PushedChange::onMain}});
        CommitFollower follower = followerOf(box);
        QCOMPARE(stateAfterALook(follower), WaitState::Excused);
        QVERIFY(!follower.answer()->failures.at(0).isFixedOnBase);
        box.addRun({}, box.now - 10min);
        QCOMPARE(stateAfterALook(follower), WaitState::Excused);
        VERIFY_CONTAINS(follower.answer()->summary().text(), u"Update your branch");
    }

    void rerunsAFlakeOnce()
    {
        PushedChange box;
        box.sync();
        const Run flaked = box.addOwnRun({{u"net"_s, PushedChange::flake}});
        CommitFollower follower = followerOf(box);
        QCOMPARE(stateAfterALook(follower), WaitState::Excused);
        QCOMPARE(must(follower.rerunFlakes()).size(), 1);
        // The server still shows the attempt that failed.
        box.github->runs.back() = flaked;
        QCOMPARE(stateAfterALook(follower), WaitState::Pending);
        QCOMPARE(must(follower.rerunFlakes()).size(), 0);
        QCOMPARE(box.github->count(u"/rerun"_s), 1);
    }

    void theFirstNewFailureIsNotifiedWhileItsRunGoesOn()
    {
        PushedChange box;
        Index index(box.directory());
        const auto latestNotice = [&] {
            box.now += 1min;
            box.sync({.mode = SyncRequest::Mode::Background});
            const std::vector<Notice> notices =
                must(takeNotices(index, box.project(), box.now, {}, NoticeChannel::Desktop));
            return notices.size() == 1 ? notices.front().title + u' ' + notices.front().body
                                       : QString::number(notices.size());
        };
        QCOMPARE(latestNotice(), u"0");
        box.github->codeHost.hunks = {{u"src/stats.py"_s, u"@@ -2 +2 @@\n-a\n+b"_s}};
        box.addOwnRun({{u"test"_s, PushedChange::own}}, u"in_progress"_s).actor = FakeGitHub::login;
        VERIFY_CONTAINS(latestNotice(), u"#7 has a new failure");
        VERIFY_CONTAINS(latestNotice(), u"src/stats.py:2, a line that this change touches");

        Run &pushed = box.addRun({}, box.now - 5min, u"in_progress"_s);
        std::tie(pushed.branch, pushed.actor) = std::pair(u"no-pull"_s, FakeGitHub::login);
        latestNotice();
        const std::vector<OwnChange> changes = must(ownChanges(index, box.now));
        QCOMPARE(changes.size(), 2);
        QCOMPARE(changes[0].group, OwnGroup::NeedsYou);
        QCOMPARE(changes[1].summary.pull.branch, u"no-pull");
    }
};

RUNBOARD_TEST(FollowerTest)

} // namespace runboard::test

#include "follower_test.moc"
