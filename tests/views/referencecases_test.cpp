#include "tests/support/fixtures.h"
#include "tests/support/sandbox.h"
#include "tests/support/testing.h"
#include "tests/support/windowdriver.h"
#include "views/widgets/charts/heatmapview.h"
#include <QLabel>

namespace runboard::test {

class ReferenceCasesTest : public QObject
{
    Q_OBJECT

private slots:
    void aRunThatAPersonCancelledIsNoFailure()
    {
        std::vector<Job> jobs;
        for (const QString &platform : {u"linux-x86_64"_s, u"macosx-arm64"_s, u"windows-x86_64"_s}) {
            for (int module = 1; module <= 9; ++module)
                jobs.push_back(job(u"build (%1, lib%2)"_s.arg(platform).arg(module), cancelled,
                                   {u"The run was canceled by @ana."_s}));
        }
        Sandbox box({run(1, jobs)});
        box.sync();
        WindowDriver user(box, FakeGitHub::token);
        user.open(Tab::Matrix);
        VERIFY_CONTAINS(user.text(), u"Cancelled by @ana. Nothing failed.");
        const HeatGrid &grid = user.find<HeatmapView>(u"Matrix of the run"_s)->heatmap().grid();
        QCOMPARE((std::set{grid.rows.size(), grid.columns.size()}), (std::set<size_t>{3, 9}));
        user.open(Tab::Annotations);
        QCOMPARE(user.rowCount(u"Annotations"_s), 1);
    }

    void aSupersededRunSaysWhatWasLostAndWhatIsDeprecated()
    {
        const Annotation oldNode{
            Annotation::Level::Warning,
            u"Node.js 16 actions are deprecated. Please update the following actions to use Node.js 20: actions/checkout@v3."_s};
        std::vector<Job> jobs;
        for (const QString &system : {u"ubuntu-22.04, gcc-12"_s, u"macos-13, xcode-15"_s}) {
            for (const QString &build : {u"Debug"_s, u"Release"_s}) {
                const QString said = build == u"Debug"
                    ? u"Canceling since a higher priority waiting request for 'ci-topic' exists"_s
                    : u"The operation was canceled."_s;
                jobs.emplace_back(job(u"test (%1, %2)"_s.arg(system, build), cancelled, {said}))
                    .annotations->append(oldNode);
            }
        }
        Sandbox box({run(1, jobs)});
        box.sync();
        WindowDriver user(box, FakeGitHub::token);
        user.open(Tab::Cancellations);
        QCOMPARE(user.rowCount(u"Cancellations"_s), 1);
        VERIFY_CONTAINS(user.cell(u"Cancellations"_s, 0), u"Superseded");
        VERIFY_CONTAINS(user.text(), u"For 2 jobs the cause is inferred");
        QCOMPARE(box.snapshot()->cancellations.at(0).total.timeLost, 4min);
        user.open(Tab::Deprecations);
        QCOMPARE(user.find<QLabel>(u"detailTitle"_s)->text(), u"actions/checkout@v3");
        VERIFY_CONTAINS(user.text(), u"4 jobs");
    }

    void aDeploymentThatFailedOnAnEarlierCommitLeavesAMergedPullRequestGreen()
    {
        PullRequest pull = pullRequest(4, u"second"_s, u"base"_s, noon - 5h);
        pull.state = PullRequest::State::Merged;
        pull.closed = pull.updated = noon - 1h;
        Run first = runOf(pull, run(1, {job(u"deploy"_s, failed)}, noon - 4h));
        first.commit = u"first"_s;
        Sandbox box({first, runOf(pull, run(2, {job(u"deploy"_s)}, noon - 2h))});
        box.github->codeHost.pulls = {pull};
        box.github->codeHost.deployments = {{.id = u"1"_s,
                                             .environment = u"preview"_s,
                                             .commit = first.commit,
                                             .ref = pull.branch,
                                             .created = noon - 4h,
                                             .updated = noon - 4h,
                                             .status = Status{failed, Outcome::Failed}}};
        box.sync();
        WindowDriver user(box, FakeGitHub::token);
        user.open(Tab::Pulls);
        QCOMPARE(user.cell(u"Pull requests"_s, 0), u"Merged");
        QCOMPARE(user.snapshot()->findPull(4)->outcome(), Outcome::Passed);
        user.open(Tab::Deployments);
        QCOMPARE(user.cell(u"Deployments"_s, 0), u"Failed");
        QCOMPARE(user.cell(u"Deployments"_s, 0, 2), u"#4 · earlier commit");
    }

    void anArchivedProjectIsFoundByItsOldNameAndShowsAnotherServicesChecks()
    {
        Sandbox box;
        box.github->name = u"attic/app"_s;
        box.github->formerName = u"acme/app"_s;
        box.github->archived = true;
        PullRequest pull = pullRequest(3, u"head"_s, u"base"_s, noon - Days(900));
        pull.labels = {u"awaiting-merge"_s};
        box.github->codeHost.pulls = {pull};
        for (int number = 1; number <= 11; ++number)
            box.github->codeHost.checks[pull.head].push_back(commitStatus(u"ci/jenkins/%1"_s.arg(number), passed));
        box.sync();
        WindowDriver user(box, FakeGitHub::token);
        user.open(Tab::Pulls);
        for (const char16_t *part : {u"Archived", u"Checks: 11 passed", u"awaiting-merge"})
            VERIFY_CONTAINS(user.text(), QStringView(part));
        QCOMPARE(user.session.currentProject()->project.name, u"attic/app");
    }

    void aCommentOfCodecovGivesTheCoverageDiff()
    {
        Sandbox box;
        PullRequest pull = pullRequest(6, u"head"_s, u"base"_s, noon - Days(900));
        pull.baseBranch = u"release/1.0"_s;
        pull.inspection.coverageComment =
            u"## Codecov Report\n```diff\n@@ Coverage Diff @@\n##  release/1.0  #6  +/- ##\n=====\n  Coverage   100.00%   100.00%\n=====\n  Files  1  1\n  Lines  2  2\n=====\n  Hits  2  2\n```"_s;
        box.github->codeHost.pulls = {pull};
        box.github->codeHost.checks[pull.head] = {commitStatus(u"ci/circleci: test"_s, passed),
                                                  commitStatus(u"codecov/patch"_s, passed),
                                                  commitStatus(u"codecov/project"_s, passed)};
        box.sync();
        WindowDriver user(box, FakeGitHub::token);
        user.open(Tab::Pulls);
        for (const char16_t *part : {u"100.00% → 100.00%", u"Checks: 3 passed", u"into release/1.0"})
            VERIFY_CONTAINS(user.text(), QStringView(part));
        user.click(u"Show its coverage"_s);
        QCOMPARE((QStringList{user.cell(u"Coverage Diff"_s, 1, 2), user.cell(u"Coverage Diff"_s, 1, 3),
                              user.cell(u"Coverage Diff"_s, 1, 4)}
                      .join(u' ')),
                 u"1 2 2");
    }
};

RUNBOARD_TEST(ReferenceCasesTest)

} // namespace runboard::test

#include "referencecases_test.moc"
