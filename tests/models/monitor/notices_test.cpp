#include "models/analysis/findings/projectstate.h"
#include "models/monitor/newsfinder.h"
#include "models/monitor/noticequeue.h"
#include "models/topics/projects/statetext.h"
#include "tests/support/coveragefixtures.h"
#include "tests/support/testing.h"

namespace runboard::test {

/// Through the real sync and store, with a new reader for every look, as after a restart.
class NoticesTest : public QObject
{
    Q_OBJECT

    static QStringList look(Sandbox &box)
    {
        box.sync({.mode = SyncRequest::Mode::Background});
        QStringList told;
        Index index(box.directory());
        const std::vector<Notice> notices =
            must(takeNotices(index, box.project(), box.now, {}, NoticeChannel::Desktop));
        for (const Notice &notice : notices)
            told.append(noticeKindKey(notice.kind) + u": "_s + notice.title);
        must(noticequeue::markDelivered(index, NoticeChannel::Desktop, notices));
        box.now += 10min;
        return told;
    }

    /// A letter a job: p(assed), f(ailed), s(uperseded), c(ancelled) or r(unning). Then "@fork", "@topic" or
    /// "@comment".
    static Run runLike(const QString &word, qint64 number, Time created)
    {
        std::vector<Job> jobs;
        for (const QChar letter : word.section(u'@', 0, 0)) {
            const QString status = letter == u'p' ? passed
                : letter == u'f'                  ? failed
                : letter == u'r'                  ? u"in_progress"_s
                                                  : cancelled;
            jobs.push_back(job(u"job%1"_s.arg(jobs.size()), status,
                               letter == u's'
                                   ? QStringList{u"Canceling since a higher priority waiting request for ci exists"_s}
                                   : QStringList()));
        }
        Run made = run(number, jobs, created);
        if (word.section(u'@', 0, 0).contains(u's'))
            made = withStatus(made, cancelled);
        if (word.endsWith(u"@fork"))
            made = runOf({.branch = u"main"_s, .fork = u"visitor/app"_s, .head = made.commit}, made);
        made.branch = word.endsWith(u"@topic") ? u"topic"_s : made.branch;
        made.event = word.endsWith(u"@comment") ? u"issue_comment"_s : made.event;
        return made;
    }

private slots:
    void tellsOnlyWhatDeservesIt_data()
    {
        // Looks are separated by "|". The first is the first sync. A leading "=" replaces the run before.
        QTest::addColumn<QString>("story");
        QTest::addColumn<QString>("kinds");
        QTest::newRow("breaks, then is fixed") << "pp | fp | pp" << "broken fixed";
        QTest::newRow("gets worse") << "pp | fp | ff" << "broken worse";
        QTest::newRow("red, cancelled, green is fixed") << "pp | fp | cc | pp" << "broken fixed";
        QTest::newRow("one notice a run, not one a job") << "ppp | frr | =ffr | =fff" << "broken";
        QTest::newRow("never: the fix of what was not told") << "fp | pp" << "";
        QTest::newRow("never: an intermittent job's first failure") << "fp pp fp pp | fp | fp | pp" << "";
        QTest::newRow("an intermittent job's third failure") << "fp pp fp pp | fp | fp | fp | pp" << "broken fixed";
        QTest::newRow("never: the history of a first sync") << "pp fp pp ff | " << "";
        QTest::newRow("never: a superseded run") << "pp | ss | fs" << "";
        QTest::newRow("never: a fork's main") << "pp | ff@fork" << "";
        QTest::newRow("never: a fork's main that passes") << "fp | pp@fork" << "";
        QTest::newRow("never: a branch that is not watched") << "pp | ff@topic | ff@comment" << "";
        QTest::newRow("never: what was told") << "pp | fp | | fp | fp fp" << "broken";
        QTest::newRow("never: what got better but is not fixed") << "ff | fp" << "";
        QTest::newRow("never: what came and went unseen") << "pp | fp pp" << "";
    }

    void tellsOnlyWhatDeservesIt()
    {
        QFETCH(QString, story);
        Sandbox box;
        QStringList kinds;
        qint64 number = 0;
        for (const QString &step : story.split(u'|')) {
            for (const QString &word : step.split(u' ', Qt::SkipEmptyParts)) {
                if (word.startsWith(u'='))
                    box.github->runs.pop_back();
                number += int(!word.startsWith(u'='));
                box.github->runs.push_back(runLike(QString(word).remove(u'='), number, box.now - 5min + number * 1s));
            }
            for (const QString &told : look(box))
                kinds.append(told.section(u':', 0, 0));
        }
        QTEST(kinds.join(u' '), "kinds");
    }

    void saysTheDiagnosis()
    {
        const auto matrix = [](qint64 number, const QString &onMac, Time created) {
            return run(number,
                       {job(u"t (linux, 1)"_s), job(u"t (linux, 2)"_s), job(u"t (macos, 1)"_s, onMac),
                        job(u"t (macos, 2)"_s, onMac)},
                       created);
        };
        Sandbox box({matrix(1, passed, noon)});
        QCOMPARE(look(box), QStringList());
        box.github->runs.push_back(matrix(2, failed, box.now - 5min));
        QCOMPARE(look(box), QStringList{u"broken: main failed once: Every macos job fails (2 of 2)"_s});
        Index index(box.directory());
        QCOMPARE(must(noticequeue::history(index)).at(0).run, box.github->run(2).id);

        const Run red = box.github->run(2);
        box.github->run(2) = rerun(red, {job(u"t (macos, 1)"_s, u"in_progress"_s), job(u"t (macos, 2)"_s)});
        QCOMPARE(look(box), QStringList());
        box.github->run(2) = rerun(red, {job(u"t (macos, 1)"_s), job(u"t (macos, 2)"_s)});
        VERIFY_CONTAINS(look(box).join(u' '), u"main is fixed");
    }

    void aRuleThatIsOffStaysSilentAndDoesNotTellLater()
    {
        Sandbox box({runLike(u"p"_s, 1, noon)});
        look(box);
        box.editPreferences([](Preferences &preferences) { preferences.silenced = {u"broken"_s}; });
        box.github->runs.push_back(runLike(u"f"_s, 2, box.now - 5min));
        QCOMPARE(look(box), QStringList());
        box.editPreferences([](Preferences &preferences) { preferences.silenced.clear(); });
        QCOMPARE(look(box), QStringList());
    }

    void tellsOfMyOwnPullRequestAndOfAnAwaitedRun()
    {
        Sandbox box({runLike(u"r@topic"_s, 1, noon)});
        PullRequest mine = pullRequest(7, u"mine"_s, u"base"_s, noon);
        mine.author = FakeGitHub::login;
        const PullRequest other = pullRequest(8, u"other"_s, u"base"_s, noon);
        box.github->codeHost.pulls = {mine, other};
        look(box);
        box.editPreferences(
            [key = attemptKey(box.github->run(1))](Preferences &preferences) { preferences.awaitedRuns = {key}; });
        QCOMPARE(look(box), QStringList());
        box.github->runs = {runLike(u"p@topic"_s, 1, noon), runOf(mine, runLike(u"s"_s, 2, box.now - 6min)),
                            runOf(mine, runLike(u"f"_s, 3, box.now - 5min)),
                            runOf(other, runLike(u"f"_s, 4, box.now - 5min))};
        QCOMPARE(look(box),
                 (QStringList{u"awaited: CI run 1 passed"_s, u"own-pull: Your pull request #7 has a new failure"_s}));
        QCOMPARE(look(box), QStringList());
    }

    void tellsOfDeploymentsAndCoverageOnce()
    {
        Sandbox box({runLike(u"p"_s, 1, noon)});
        upload(box, 1, u"coverage"_s, lcov("a.c", "hhhh"));
        box.github->codeHost.deployments = {{u"1"_s, u"old"_s, u"c"_s, {}, {}, noon, noon, Status{failed}}};
        QCOMPARE(look(box), QStringList());
        box.github->runs.push_back(runLike(u"p"_s, 2, box.now - 5min));
        upload(box, 2, u"coverage"_s, lcov("a.c", "hhhm"));
        box.github->codeHost.deployments.push_back(
            {u"2"_s, u"production"_s, u"abc"_s, {}, {}, box.now, box.now, Status{failed}});
        QCOMPARE(look(box),
                 (QStringList{u"deployment: The production deployment failed, at abc"_s,
                              u"coverage: Coverage on main fell from 100.00% to 75.00%"_s}));
        QCOMPARE(look(box), QStringList());
    }

    void tellsOfANewDeprecationAndAgainWhenItIsNearlyDue()
    {
        const auto warned = [](qint64 number, Time created) {
            Run made = runLike(u"p"_s, number, created);
            made.jobs[0].annotations->append(
                {Annotation::Level::Warning,
                 u"Node.js 20 actions are deprecated. The following actions are running on Node.js 20 and may not work as expected: actions/cache@v4."_s});
            return made;
        };
        Sandbox box({runLike(u"p"_s, 1, noon)});
        look(box);
        box.github->runs.push_back(warned(2, box.now - 5min));
        VERIFY_CONTAINS(look(box).join(u'|'), u"Newly deprecated: Node.js 20");
        const Time deadline = toTime(box.snapshot()->deprecations.at(0).facts.deadline.value().startOfDay());
        for (qint64 number = 3; box.now < deadline - Days(15); ++number) {
            box.now = std::min(box.now + Days(30), deadline - Days(15));
            box.github->runs.push_back(warned(number, box.now - 5min));
            QCOMPARE(look(box), QStringList());
        }
        box.now += Days(1);
        VERIFY_CONTAINS(look(box).join(u'|'), u"A deadline is near");
        QCOMPARE(look(box), QStringList());
    }

    void theStandingIsTheWorstAndBuildsKnowTheirTimeLeft()
    {
        Sandbox box({runLike(u"p"_s, 1, noon), runLike(u"r"_s, 2, noon + 2h)});
        box.sync();
        const ProjectState state = box.snapshot()->state;
        QCOMPARE(healthOf(state, box.now), BranchHealth::Running);
        QCOMPARE(buildText(state.running.at(0), box.now), u"CI run 2 on main: about 1m left");
        QCOMPARE(healthOf(state, box.now + 25h), BranchHealth::Unknown);
        QCOMPARE(healthOf(std::array{state, snapshotOf({runLike(u"f"_s, 1, noon)})->state}, box.now),
                 BranchHealth::Broken);
    }
};

RUNBOARD_TEST(NoticesTest)

} // namespace runboard::test

#include "notices_test.moc"
