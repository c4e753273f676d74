#include "models/analysis/coverage/history.h"
#include "models/providers/codecov/codecov.h"
#include "models/providers/github/githubjson.h"
#include "models/store/workflowfiles.h"
#include "tests/support/sandbox.h"
#include "tests/support/testing.h"

namespace runboard::test {

/// Corners of GitHub's and Codecov's APIs.
class GitHubDetailsTest : public QObject
{
    Q_OBJECT

    static Json jsonOf(QByteArray text) { return must(Json::parse(text.replace('\'', '\x22'))); }

    struct CodecovCommit
    {
        int percent;
        int uploads;
        const char *ciPassed;
    };

    /// The oldest first.
    static size_t dropsAmong(const std::vector<CodecovCommit> &commits)
    {
        QStringList results;
        for (const auto &[percent, uploads, ciPassed] : commits)
            results.prepend(
                u"{'commitid': 'c%1', 'branch': 'main', 'state': 'complete', 'timestamp': '%2', 'ci_passed': %3, "
                "'totals': {'files': 1, 'lines': 100, 'hits': %4, 'misses': %5, 'partials': 0, 'coverage': %4, 'sessions': %6}}"_s
                    .arg(results.size())
                    .arg(isoText(noon + 1h * results.size()), QString::fromLatin1(ciPassed))
                    .arg(percent)
                    .arg(100 - percent)
                    .arg(uploads));
        const std::vector<CommitCoverage> entries =
            must(codecov::parseCommits(jsonOf("{'results': [" + results.join(u',').toUtf8() + "]}")));
        return coverageDrops(coverageHistory(entries, [](const RunId &) { return true; }), *percentFromText(u"1"_s))
            .size();
    }

private slots:
    void withoutATokenPollsLeaveTheOtherAnnotations()
    {
        Sandbox box(history(1, 30));
        box.token = {};
        box.github->hourlyLimit = 60;
        const SyncRequest poll{.mode = SyncRequest::Mode::Background};
        QVERIFY(box.sync(poll).problems.empty());
        QCOMPARE(box.github->count(u"/annotations"_s), 2);
        QVERIFY(box.sync(poll).problems.empty());
        QCOMPARE(box.github->count(u"/annotations"_s), 2);
    }

    void aRefusedRollupIsNotACommitWithoutChecks()
    {
        const auto kindOf = [](const QByteArray &reply) { return github::graphQlData(jsonOf(reply)).error().kind; };
        QCOMPARE(
            kindOf(
                "{'data': {}, 'errors': [{'type': 'FORBIDDEN', 'path': ['repository', 'c0', 'statusCheckRollup']}]}"),
            Error::Kind::Forbidden);
        QCOMPARE(kindOf("{'data': null, 'errors': [{'message': 'Something went wrong'}]}"), Error::Kind::Server);
        QVERIFY(github::graphQlData(jsonOf("{'data': {}, 'errors': [{'type': 'NOT_FOUND', 'path': ['s0']}]}")));
    }

    void aMissingWorkflowFileIsAskedForAgainLater()
    {
        const Run first = run(1, {job(u"t (a)"_s)}, noon - Days(3));
        Sandbox box({first});
        QVERIFY(box.sync().problems.empty());
        box.github->files.insert(first.workflowPath, u"jobs: {}"_s);
        box.github->runs.push_back(run(2, {job(u"t (a)"_s)}));
        QVERIFY(box.sync().problems.empty());
        Database database = must(box.environment().directory.openStore());
        QCOMPARE(must(store::workflowFiles(database, box.project())).at(0).texts.value(first.workflowPath),
                 u"jobs: {}"_s);
    }

    void codecovDropsNeedPassingCiButNotEqualUploads()
    {
        QCOMPARE(dropsAmong({{90, 2, "true"}, {90, 2, "true"}, {70, 2, "null"}}), 1);
        QCOMPARE(dropsAmong({{90, 2, "true"}, {90, 2, "true"}, {70, 2, "false"}}), 0);
        QCOMPARE(dropsAmong({{90, 2, "true"}, {90, 2, "true"}, {70, 3, "true"}}), 1);
        QCOMPARE(dropsAmong({{90, 2, "true"}, {90, 2, "true"}, {70, 1, "true"}}), 0);
    }
};

RUNBOARD_TEST(GitHubDetailsTest)

} // namespace runboard::test

#include "githubdetails_test.moc"
