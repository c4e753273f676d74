#include "models/analysis/findings/findings.h"
#include "models/analysis/overview/attention.h"
#include "models/topics/problems/findingtext.h"
#include "models/topics/problems/suspects.h"
#include "models/topics/summaries/overview.h"
#include "models/topics/summaries/overviewtext.h"
#include "tests/support/snapshot.h"
#include "tests/support/stories.h"
#include "tests/support/testing.h"
#include <ranges>

namespace runboard::test {

class BreakagesTest : public QObject
{
    Q_OBJECT

    /// A run a word, and a job a letter: "." passes, and any other is the error that it fails with.
    static std::vector<Run> runsWithErrors(const QString &story)
    {
        static const QHash<QChar, QString> errors{{u'x', u"The widget is upside down"_s},
                                                  {u'y', u"No answer from the gadget"_s},
                                                  {u'z', u"Three is not four"_s},
                                                  {u'd', u"No space left on device"_s},
                                                  {u'c', u"src/a.cpp:3:1: error: expected ';' before '}' token"_s}};
        const QStringList words = story.split(u' ');
        std::vector<Run> runs;
        for (const QString &word : words) {
            std::vector<Job> jobs;
            for (const QChar letter : word) {
                const QString name(QChar(u'a' + int(jobs.size())));
                jobs.push_back(letter == u'.' ? job(name) : job(name, failed, {errors.value(letter)}));
            }
            runs.push_back(run(std::ssize(runs) + 1, jobs, noon - (words.size() - std::ssize(runs)) * 1h));
        }
        return runs;
    }

    /// "Broken a,b 2" for each finding, with the number of its first bad run.
    static QString outline(const std::vector<Finding> &findings)
    {
        QStringList lines;
        for (const Finding &finding : findings)
            lines.append(
                u"%1 %2 %3"_s.arg(findingKindText(finding), finding.jobs.join(u','), finding.firstBad.mid(1, 1))
                    .trimmed());
        return lines.join(u"; ");
    }

private slots:
    void confirmation_data()
    {
        QTest::addColumn<QString>("expected");
        QTest::newRow("a A") << "Failed once a 2";
        QTest::newRow("a A A") << "Broken a 2";
        QTest::newRow("a A a") << "";
        QTest::newRow("a A A a") << "Fixed a 2";
        QTest::newRow("A a A a A a") << "Flaky a";
        QTest::newRow("A a A a A A") << "Failed twice a 5; Flaky a";
        QTest::newRow("A a A a A A a") << "Flaky a";
        QTest::newRow("A a A a A a A A A") << "Broken a 7";
        QTest::newRow("A A A a A A A a A A A a") << "Fixed a 9";
    }

    void confirmation()
    {
        QTEST(outline(snapshotOf(runsOf(QString::fromUtf8(QTest::currentDataTag())))->findings), "expected");
    }

    void findingsFollowErrors_data()
    {
        QTest::addColumn<QString>("story");
        QTest::addColumn<QString>("expected");
        QTest::newRow("it moves to another shard") << ".. x. x. .x" << "Broken b 2";
        QTest::newRow("the shard that it left is not flaky") << "z. .. y. .. x. .x .x" << "Broken b 5";
        QTest::newRow("it spreads") << ".. x. xx" << "Broken a,b 2";
        QTest::newRow("two errors of one run") << ".. xy xy" << "Broken a 2; Broken b 2";
        QTest::newRow("another error takes over a red job") << ". x x y y" << "Broken a 4";
        QTest::newRow("an accident hides it") << ". x x d" << "Broken a 2; Failed once a 4";
        QTest::newRow("an accident interrupts it") << ". x d x" << "Broken a 2";
        QTest::newRow("red for ever-changing reasons") << ". x y z" << "Broken a 2";
        QTest::newRow("a compiler's error needs no second run") << ". c" << "Broken a 2";
        QTest::newRow("fixed compiler errors are no flake") << "c . c . c ." << "Fixed a 5";
        QTest::newRow("one flake in three jobs") << "x.. ... .x. ... ..x ..." << "Flaky c,b,a";
    }

    void findingsFollowErrors()
    {
        QFETCH(QString, story);
        QTEST(outline(snapshotOf(runsWithErrors(story))->findings), "expected");
    }

    void aPassInTheMergeQueueDoesNotInterruptABreakage()
    {
        std::vector<Run> runs = runsOf(u"a A merge_group:a A"_s);
        runs[2].commit = runs[3].commit;
        BranchHistory history;
        for (const Run &each : runs)
            history.runs.push_back(explained(each));
        history.settleRunsOfOneCommit();
        QCOMPARE(outline(BranchState::of(history).findings), u"Broken a 2");
    }

    void oneErrorInSeveralWorkflowsIsOneFinding()
    {
        std::vector<Run> runs = runsWithErrors(u". . x x x x"_s);
        for (Run &each : runs)
            each.workflow = each.workflowId = u"lib%1"_s.arg(each.number % 2);
        const std::vector<Finding> findings = snapshotOf(runs)->findings;
        QCOMPARE(findings.size(), 1);
        QCOMPARE(findingText(findings[0]).headline, u"2 jobs of 2 workflows fail: The widget is upside down");
    }

    void aNightlySuspectsEveryPushOfItsDay()
    {
        std::vector<Run> runs = runsOf(u"schedule:a p p p schedule:A schedule:A"_s);
        for (Run &each : runs) {
            if (each.event == u"push")
                each.workflow = each.workflowId = u"Lint"_s;
        }
        runs[2].title = u"Turn it over (#12)"_s;
        runs[4].commit = runs[5].commit = runs[3].commit;
        const Finding breakage = snapshotOf(runs)->findings.at(0);
        QCOMPARE(breakage.suspects.size(), 3);
        QCOMPARE(breakage.suspects[1].title, u"Turn it over");
        QCOMPARE(suspectsText(breakage), u"a change in c1fffff..c4fffff");

        runs.pop_back();
        QVERIFY(snapshotOf(runs)->findings.at(0).suspects.empty());
        QCOMPARE(suspectsText(snapshotOf(runsOf(u"schedule:a schedule:A schedule:A"_s))->findings.at(0)),
                 u"a change in c1fffff..c2fffff");
    }

    void aFixOnTheSameCommitThanksNoCommit()
    {
        std::vector<Run> runs = runsOf(u"a A A a"_s);
        QCOMPARE(std::get<Fix>(snapshotOf(runs)->findings.at(0).facts).commit, runs[3].commit);
        runs[3].commit = runs[2].commit;
        QCOMPARE(std::get<Fix>(snapshotOf(runs)->findings.at(0).facts).commit, QString());
    }

    void aMuteOfJobsHoldsForTheirErrorButNotForTheNext()
    {
        const auto mutedIn = [](const QString &story) {
            const std::vector<Run> runs = runsWithErrors(story);
            StoredProject stored(runs);
            // As format 4 stored it: the start of the SHA-1 of "a".
            stored.editPreferences([&](Preferences &preferences) {
                preferences.muted.insert(u"broken/%1/main/%2"_s.arg(runs[1].workflowId, runs[1].id.value),
                                         u"86f7e437faa5a7fc"_s);
            });
            return must(stored.index.findings(stored.scope())).at(0).muted;
        };
        QVERIFY(mutedIn(u". x x"_s));
        QVERIFY(!mutedIn(u". x x y y"_s));
    }

    void theOverviewNamesTheLastGreenCommit()
    {
        StoredProject stored(runsOf(u"ab ab Ab AB"_s));
        const Summary words = branchSummary(must(stored.index.overview({stored.scope()})));
        QCOMPARE(words.headline, u"main is red: 1 new breakage and 1 unconfirmed failure.");
        VERIFY_CONTAINS(words.detail, u"everything passed is c2fffff");

        StoredProject skipping({run(1, {job(u"a"_s)}, noon - 3h), run(2, {job(u"a"_s, failed)}, noon - 2h),
                                run(3, {job(u"a"_s, skipped), job(u"b"_s)}, noon - 1h)});
        VERIFY_CONTAINS(branchSummary(must(skipping.index.overview({skipping.scope()}))).detail,
                        u"everything passed is c1fffff");
    }

    void theOverviewHasEveryRedProjectAndNoNoise()
    {
        StoredProject stored(runsOf(u"a"_s));
        const Finding broken{.facts = Breakage(), .when = noon};
        const Finding noise{.facts = Breakage{.isKnownFlake = true}, .confirmed = false};
        std::vector<ProjectFindings> projects;
        for (int id = 1; id <= 9; ++id) {
            Scope scope = *stored.scope();
            scope.state.project.id = ProjectId(id);
            projects.push_back({std::make_shared<const Scope>(scope), {broken, broken, noise}});
        }
        const Attention attention = attentionOf(projects, [](const Scope &, const Finding &) { return false; });
        std::set<std::optional<ProjectId>> shown;
        for (const Table::Row &row : attention.table.rows | std::views::drop(1))
            shown.insert(row.place.project);
        QCOMPARE(attention.table.rows.size(), 1 + 9);
        QCOMPARE(shown.size(), 9);
        QCOMPARE(unlistedText(attention), u"All problems: 9 more need attention · 9 others");
    }
};

RUNBOARD_TEST(BreakagesTest)

} // namespace runboard::test

#include "breakages_test.moc"
