#include "models/formats/coverage/coveragefile.h"
#include "models/formats/coverage/coveragewords.h"
#include "models/formats/unifieddiff.h"
#include "tests/support/coveragefixtures.h"
#include "tests/support/testing.h"
#include "tests/support/zip.h"

#include <QStringEncoder>

namespace runboard::test {

class CoverageFormatsTest : public QObject
{
    Q_OBJECT

private slots:
    void readsEachFormatHoweverItWasSaved_data()
    {
        QTest::addColumn<QByteArray>("report");
        QTest::addColumn<QString>("picture");
        QTest::newRow("lcov") << "TN:\nVER:x\n" + lcov("./src/a.c", "hp m") << "src/a.c: hp m";
        QTest::newRow("lcov: repeats merge, branch by branch") << lcov("a.c", "pmp")
                + "SF:a.c\nDA:1,99999999999999999999,sum\nDA:2,1\nBRDA:1,0,0,-\nBRDA:1,0,1,3\nend_of_record"
                                                               << "a.c: hhp";
        QTest::newRow("lcov: a runner's folder") << lcov("D:\\a\\app\\app\\src\\a.c", "h") << "src/a.c: h";
        QTest::newRow("cobertura") << QByteArray(R"xml(<!DOCTYPE coverage SYSTEM "missing.dtd">
            <coverage line-rate="1"><sources><source>lib</source></sources><packages><package><classes>
            <class filename="a.py"><methods><method><lines><line number="9" hits="1"/></lines></method></methods>
            <lines><line number="1" hits="0"/><line number="1" hits="2"/><line number="3" hits="0"/>
            <line number="2" hits="1" branch="True" condition-coverage="50% (1/2)"/></lines></class>
            </classes></package></packages></coverage>)xml")
                                   << "lib/a.py: hpm";
        QTest::newRow("jacoco") << QByteArray(R"(<report><group><package name="org/x"><class name="org/x/A"/>
            <sourcefile name="A.java"><line nr="1" mi="1" ci="2" mb="0" cb="0"/><line nr="2" mi="0" ci="2" mb="1" cb="1"/>
            <line nr="3" mi="4" ci="0" mb="2" cb="0"/></sourcefile></package></group></report>)")
                                << "org/x/A.java: hpm";
        QTest::newRow("clover") << QByteArray(R"(<coverage generated="1"><project><file name="a.ts" path="web/a.ts">
            <line num="1" type="stmt" count="3"/><line num="2" type="cond" count="1" truecount="2" falsecount="0"/>
            <line num="3" type="cond" truecount="5" falsecount="0"/><line num="4" type="cond" truecount="0" falsecount="0"/>
            </file></project></coverage>)")
                                << "web/a.ts: hhpm";
        QTest::newRow("go") << QByteArray("mode: set\nx/y/a.go:1.1,2.9 1 1\nx/y/a.go:2.9,4.2 1 0\n")
                            << "x/y/a.go: hhmm";
    }

    void readsEachFormatHoweverItWasSaved()
    {
        QFETCH(QByteArray, report);
        QFETCH(QString, picture);
        const QByteArray wide =
            QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(QString::fromUtf8(report));
        for (const QByteArray &saved : {report, "\xef\xbb\xbf" + QByteArray(report).replace("\n", "\r\n"), wide})
            QCOMPARE(pictureOf(must(parseCoverage(saved))), picture);
    }

    void saysWhereAndWhyAFileIsBad_data()
    {
        QTest::addColumn<QByteArray>("report");
        QTest::addColumn<QString>("message");
        QTest::newRow("empty") << QByteArray(" \n") << "it is empty";
        QTest::newRow("foreign") << QByteArray("{}") << "line 1: it is not an LCOV";
        QTest::newRow("junit") << QByteArray("<testsuite/>") << "<testsuite> begins no";
        QTest::newRow("no lines") << lcov("a.c", "") << "lists no lines";
        QTest::newRow("lcov cut between lines") << QByteArray("SF:a.c\nDA:1,1\n") << "line 2: the report ends without";
        QTest::newRow("lcov cut in a line") << QByteArray("SF:a.c\nDA:1,") << "line 2: a DA record";
        QTest::newRow("xml cut") << QByteArray("<coverage>\n<packages>") << "line 2: the XML ends early";
        QTest::newRow("go cut") << QByteArray("mode: set\na.go:1.1,2") << "line 2: it is cut short";
        QTest::newRow("go block") << QByteArray("mode: set\na.go:1.1,999999999.1 1 1") << "past the limit";
        QTest::newRow("line number") << QByteArray("SF:a.c\nDA:99999999999,1\nend_of_record") << "past the limit";
        QTest::newRow("nesting") << "<report>" + QByteArray("<group>").repeated(100) << "limit of 64 levels";
        QTest::newRow("entity") << QByteArray(
            R"(<!DOCTYPE coverage [<!ENTITY e SYSTEM "other.xml">]><coverage>&e;</coverage>)")
                                << "never loaded";
        QTest::newRow("zip cut") << zipped({{"a.info", lcov("a.c", "hm")}}).first(50) << "damaged";
        QTest::newRow("zip of other things") << zipped({{"index.html", "<html>"}}) << "holds no LCOV";
    }

    void saysWhereAndWhyAFileIsBad()
    {
        QFETCH(QByteArray, report);
        QFETCH(QString, message);
        const Result<FoundReports> found = findCoverageReports(report, u"given"_s);
        QVERIFY(!found || found->reports.empty());
        const QString said = found ? found->damage.at(0) : found.error().message;
        VERIFY_CONTAINS(said, message);
        QVERIFY(said.startsWith(u"given"));
    }

    void findsReportsInsideArchives()
    {
        const FoundReports found =
            must(findCoverageReports(zipped({{"notes.txt", "hello"},
                                             {"a/data", lcov("a.c", "h")},
                                             {"inner.zip", zipped({{"b.info", lcov("b.c", "m")}})},
                                             {"cut.info", "SF:c.c\n"}}),
                                     u"cov"_s));
        QCOMPARE(found.reports.size(), 2);
        VERIFY_CONTAINS(found.damage.at(0), u"cov/cut.info: line 1");
    }

    void readsDiffs()
    {
        const QByteArray text =
            "diff --git a/old.c b/new.c\nrename from old.c\nrename to new.c\n--- a/old.c\n+++ b/new.c\n"
            "@@ -1,3 +1,3 @@\n--- a comment\n+++ counter;\n\n same\n\\ No newline at end of file\n"
            "diff --git a/x b/x\n--- /dev/null\n+++ \"b/caf\\303\\251 1.c\"\t\n@@ -0,0 +1 @@\n+one\n";
        for (const QByteArray &saved : {text, "\xef\xbb\xbf" + QByteArray(text).replace("\n", "\r\n")}) {
            const Diff diff = must(parseDiff(saved));
            QCOMPARE(diff.files.size(), 2);
            QVERIFY(diff.files[0].oldPath == u"old.c" && diff.files[0].newPath == u"new.c");
            QVERIFY(diff.files[0].lines[2].isAdded() && diff.files[0].lines[2].text == u"++ counter;");
            QCOMPARE(diff.files[0].lines.back().newNumber, 3);
            QVERIFY(diff.files[1].oldPath.isEmpty() && diff.files[1].newPath == u"café 1.c");
        }
        VERIFY_CONTAINS(parseDiff("--- a\n+++ b\n@@ -1,2 +1,2 @@\n x\n").error().message, u"line 4: the diff ends");
        VERIFY_CONTAINS(parseDiff(text + text).error().message, u"a second time");
        VERIFY_CONTAINS(parseDiff("SF:a.c\n").error().message, u"not a unified diff");
    }

    void readsStatuses_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("description");
        QTest::addColumn<QString>("text");
        QTest::newRow("project") << "codecov/project" << "88.39% (-0.25%) compared to 4ff4805"
                                 << "88.64% → 88.39% (-0.25%)";
        QTest::newRow("target") << "codecov/project" << "85.00% (target 80.00%)" << "85.00%";
        QTest::newRow("patch") << "codecov/patch" << "66.67% of diff hit (target 50.00%)" << "patch 66.67%";
        QTest::newRow("coveralls") << "coverage/coveralls" << "Coverage increased (+0.2%) to 92.1%"
                                   << "91.90% → 92.10% (+0.20%)";
        QTest::newRow("same") << "coverage/coveralls" << "coverage: 90.0%. remained the same"
                              << "90.00% → 90.00% (0.00%)";
        QTest::newRow("no figure") << "codecov/project" << "Coverage not affected" << "not known";
        QTest::newRow("another service") << "ci/size" << "3% larger" << "not known";
    }

    void readsStatuses()
    {
        QFETCH(QString, name);
        QFETCH(QString, description);
        QTEST(coverageInChecks({commitStatus(name, passed, description)}).value_or(CoverageDiff()).text(), "text");
    }

    void readsACommentWithoutItsTable()
    {
        const CoverageDiff diff = parseCodecovComment(u"> Merging #1 into main will **decrease** coverage by `0.5%`.\n"
                                                      u"> The diff coverage is `25%`."_s)
                                      .value();
        QVERIFY(diff.change() == Percent::of(-0.5) && diff.patch->percent == Percent::of(25) && !diff.head);
        QVERIFY(!parseCodecovComment(u"Project coverage is 5%. There is a different number of reports uploaded"_s)
                     ->isComplete());
        QVERIFY(!parseCodecovComment(u"## Bundle Report\nChanges will increase total bundle size by 3%"_s));
    }
};

RUNBOARD_TEST(CoverageFormatsTest)

} // namespace runboard::test

#include "coverageformats_test.moc"
