#include "models/domain/base/text.h"
#include "models/formats/coverage/comparison.h"
#include "models/formats/coverage/coveragefile.h"
#include "models/formats/coverage/coveragewords.h"
#include "models/formats/unifieddiff.h"
#include "models/providers/codecov/codecov.h"
#include "models/providers/github/githubcodehostparsers.h"
#include "tests/support/testing.h"

#include <QDir>

namespace runboard::test {

/// Real coverage reports, Codecov's comments and bodies, and GitHub's replies about pull requests.
class CoverageCorpusTest : public QObject
{
    Q_OBJECT

    static QByteArray corpus(const QString &name) { return contentsOf(referencePath(u"corpus/coverage/"_s + name)); }
    static Json recorded(const QString &name)
    {
        return must(Json::parse(contentsOf(referencePath(u"recorded/"_s + name))));
    }

    /// As it is, with a BOM and CRLF, and with Windows paths.
    static QByteArrayList savedForms(const QByteArray &bytes)
    {
        static const QRegularExpression path(
            uR"((?<=^SF:).*|(?<=filename=\x22)[^\x22]*|(?<= path=\x22)[^\x22]*|^.*(?=\.go:))"_s,
            QRegularExpression::MultilineOption);
        const QString text = QString::fromUtf8(bytes);
        QString windows = text;
        for (const QRegularExpressionMatch &match : path.globalMatch(text))
            windows.replace(match.capturedStart(), match.capturedLength(), match.captured().replace(u'/', u'\\'));
        return {bytes, "\xef\xbb\xbf" + text.toUtf8().replace("\r\n", "\n").replace("\n", "\r\n"), windows.toUtf8()};
    }

private slots:
    void everyReportGivesItsFigures()
    {
        const Json expected = must(Json::parse(corpus(u"expected.json"_s)));
        const QStringList names = QDir(referencePath(u"corpus/coverage"_s)).entryList({u"*-*"_s}, QDir::Files);
        QVERIFY(names.size() >= 20);
        for (const QString &name : names) {
            const auto figure = [&](const char *key) { return expected[name.toStdString()][key].integer().value(); };
            const CoverageCounts wanted{figure("files"), figure("covered") - figure("partials"),
                                        figure("lines") - figure("covered"), figure("partials")};
            for (const QByteArray &saved : savedForms(corpus(name)))
                QVERIFY2(countsOf(must(parseCoverage(saved))) == wanted, qPrintable(name));
        }
    }

    void everyPairGivesItsPatchCoverage()
    {
        for (const char *name : {"cpp", "lua", "dotnet"}) {
            const Json pair = must(Json::parse(corpus(u"patch/expected.json"_s)))[name];
            std::vector<int> missing;
            for (const Json &line : pair["missing"].items())
                missing.push_back(int(*line.integer()));
            for (const QByteArray &report : savedForms(corpus(u"patch/"_s + pair["report"].text()))) {
                for (const QByteArray &diff : savedForms(corpus(u"patch/"_s + pair["diff"].text()))) {
                    const CoverageComparison found =
                        compareCoverage({}, {}, must(parseCoverage(report)), must(parseDiff(diff)));
                    QCOMPARE(found.totals.patch.value().percent.text(), pair["percent_floored"].text() + u'%');
                    QCOMPARE(found.totals.patch->counts->lines(), pair["lines"].integer());
                    QCOMPARE(
                        std::ranges::find(found.files, pair["file"].text(), &FileComparison::path)->uncoveredLines(),
                        missing);
                }
            }
        }
    }

    void theWorkedExampleInBothDirections()
    {
        const CoverageReport base = must(parseCoverage(corpus(u"cobertura-coveragepy-base.xml"_s)));
        const CoverageReport head = must(parseCoverage(corpus(u"cobertura-coveragepy-head.xml"_s)));
        QCOMPARE(compareCoverage({}, base, head, {}).totals.text(), u"41.66% → 72.72% (+31.06%)");
        QCOMPARE(compareCoverage({}, head, base, {}).totals.text(), u"72.72% → 41.66% (-31.07%)");
    }

    void everyGenerationOfComment_data()
    {
        QTest::addColumn<QString>("figures");
        QTest::newRow("2019-merging-into") << "97.07% → 96.04% (-1.03%) · 253 lines · 71.42% · 5bbc9e1";
        QTest::newRow("2022-base-head") << "50.00% → 60.00% (+10.00%) · 10 lines · 8589c19";
        QTest::newRow("2023-patch-and-project") << "50.00% → 60.00% (+10.00%) · 10 lines · 5601846 · warned";
        QTest::newRow("2024-attention-patch") << "50.00% → 60.00% (+10.00%) · 10 lines · 66.66% · bbbbbbb";
        QTest::newRow("2024-missing-base") << "60.00% · 10 lines · 66.66% · warned";
        QTest::newRow("2024-patch-only") << "patch 66.66% · 66.66%";
        QTest::newRow("2026-check-marks") << "88.38% → 88.39% (0.00%) · 43525 lines · 100.00% · 1d9d2a9 · warned";
    }

    void everyGenerationOfComment()
    {
        const QString path = u"recorded/codecov/comment-%1.md"_s.arg(QString::fromLatin1(QTest::currentDataTag()));
        for (const QByteArray &saved : savedForms(contentsOf(referencePath(path)))) {
            const CoverageDiff diff = parseCodecovComment(QString::fromUtf8(saved)).value();
            QTEST(dotted({diff.text(), diff.head ? u"%1 lines"_s.arg(diff.head->counts.value().lines()) : QString(),
                          diff.patch ? diff.patch->percent.text() : QString(), diff.headCommit,
                          diff.notes.isEmpty() ? QString() : u"warned"_s}),
                  "figures");
        }
    }

    void codecovsBodies()
    {
        const CommitCoverage commit = must(codecov::parseCommits(recorded(u"codecov/api-commits.json"_s))).at(0);
        QVERIFY(commit.coverage->percent.text() == u"79.16%" && commit.legs.size() == 2 && commit.branch == u"main");
        QVERIFY(must(codecov::parsePulls(recorded(u"codecov/api-pulls.json"_s))).empty());
        const CoverageReport report = must(codecov::parseReport(recorded(u"codecov/api-report-line-coverage.json"_s)));
        QCOMPARE(countsOf(report), (CoverageCounts{2, 6, 3, 1}));
        QCOMPARE(stateOf(report.at(u"bar/file2.py"_s), 51), LineState::Partial);
    }

    void gitHubsReplies()
    {
        const PullRequest pull =
            must(github::parsePullRequests(recorded(u"github/pulls-list-fork.json"_s))).items.at(0);
        QVERIFY(pull.number == 8 && pull.isOpen() && pull.branchLabel() == u"holly-cummins:main");
        const std::vector<Check> checks = github::checksInRollup(
            recorded(u"github/graphql-pr-status-rollup.json"_s)["data"]["resource"]["commits"]["nodes"].items().at(
                0)["commit"]["statusCheckRollup"]["contexts"]["nodes"]);
        QVERIFY(checks.size() == 33 && checks[0].status.outcome == Outcome::Failed && checks[0].maker == u"lintcommit"
                && checks[0].run.value == u"15928656163");
        // Its address names no run that could tell of it.
        QVERIFY(must(github::parseChecks(recorded(u"github/check-runs-page1.json"_s))).items.at(0).isOutside());
        QCOMPARE(must(github::withDeploymentState({}, recorded(u"github/deployment-statuses.json"_s))).outcome(),
                 Outcome::Queued);
        QCOMPARE(must(github::parseComments(recorded(u"github/issue-comments.json"_s))).items.at(0).issue, 7);
        QCOMPARE(must(github::parseRunArtifacts(recorded(u"github/artifacts-for-run.json"_s))).items.at(0).run.value,
                 u"7892624040");
    }
};

RUNBOARD_REFERENCE_TEST(CoverageCorpusTest)

} // namespace runboard::test

#include "coveragecorpus_test.moc"
