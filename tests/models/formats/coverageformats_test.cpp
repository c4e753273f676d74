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
        QTest::newRow("jacoco from gcovr") << QByteArray(
            "<report name='r'><package name='src.io'>"
            "<sourcefile name='a.c'><line nr='1'/><line nr='2' mb='1' cb='1'/><line nr='3'/><line nr='4' mb='2' cb='0'/>"
            "<counter type='LINE' missed='2' covered='2'/></sourcefile><sourcefile name='b.c'><line nr='1'/>"
            "<counter type='LINE' missed='1' covered='0'/></sourcefile></package></report>")
                                           << "src/io/a.c: hpmm; src/io/b.c: m";
        QTest::newRow("jacoco from an older gcovr") << QByteArray(
            "<report><package name='src'>"
            "<class name='a_c' sourcefilename='./src/a.c'><lines><line nr='1'/><line nr='2' mb='1' cb='1'/></lines>"
            "<counter type='LINE' missed='0' covered='2'/></class></package></report>")
                                                    << "src/a.c: hp";
        QTest::newRow("xml with a colour code")
            << QByteArray("<coverage><project name='&#27;[1m R&D'>"
                          "<file name='a.php'><line num='1' count='1'/></file></project></coverage>")
            << "a.php: h";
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
        QTest::newRow("lcov cut in a line") << QByteArray("SF:a.c\nDA:1,") << "line 2: the report ends without";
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

    void anOddRecordCostsOnlyItself_data()
    {
        QTest::addColumn<QByteArray>("report");
        const auto lcovWith = [](const QByteArray &record) {
            return "SF:a.c\n" + record + "\nDA:1,1\nend_of_record\n";
        };
        QTest::newRow("a branch without a line") << lcovWith("BRDA:null,0,0,0");
        QTest::newRow("a line without a count") << lcovWith("DA:2");
        QTest::newRow("a line too far") << lcovWith("DA:99999999999,1");
        QTest::newRow("a section without an end") << lcovWith("SF:a.c");
        QTest::newRow("a line outside a section") << "TN:\nDA:2,1\n" + lcov("a.c", "h");
        QTest::newRow("go") << QByteArray("mode: set\nok  \tpkg 0.1s\na.c:1.1,1.9 1 1\n");
        QTest::newRow("cobertura") << QByteArray("<coverage><classes><class filename='a.c'><lines>\n"
                                                 "<line number='-1' hits='1'/><line number='1' hits='1'/>"
                                                 "</lines></class></classes></coverage>");
        QTest::newRow("jacoco") << QByteArray("<report><sourcefile name='a.c'>\n<line nr='2'/><line nr='1' ci='1'/>"
                                              "<counter type='LINE' covered='2'/></sourcefile></report>");
        QTest::newRow("clover") << QByteArray(
            "<coverage><file name='a.c'>\n<line num='2' count='x'/><line num='1' count='1'/></file></coverage>");
    }

    void anOddRecordCostsOnlyItself()
    {
        QFETCH(QByteArray, report);
        const FoundReports found = must(findCoverageReports(report, u"given"_s));
        QCOMPARE(found.damage, QStringList());
        QCOMPARE(pictureOf(found.reports.at(0)), u"a.c: h");
        VERIFY_CONTAINS(found.notes.value(0), u"given: 1 record was passed over (line 2: ");
    }

    void readsThePathsOfADiff_data()
    {
        QTest::addColumn<QByteArray>("header");
        QTest::addColumn<QString>("path");
        const auto row = [](const char *name, const char *header, const char *path) {
            QTest::newRow(name) << QByteArray(header) << path;
        };
        row("mnemonic", "diff --git i/x/a b.c w/x/a b.c\n--- i/x/a b.c\t\n+++ w/x/a b.c\t\n", "x/a b.c");
        row("no prefix", "diff --git b/a.c b/a.c\nnew file mode 100644\n--- /dev/null\n+++ b/a.c\n", "b/a.c");
        row("own prefixes", "diff --git old/a.c new/a.c\n--- /dev/null\n+++ new/a.c\n", "a.c");
        row("quoted", "diff --git \"a/\\\"q\\\".c\" \"b/\\\"q\\\".c\"\n--- /dev/null\n+++ \"b/\\\"q\\\".c\"\n",
            "\"q\".c");
        row("a copy", "diff --git a/a.c b/b.c\ncopy from a.c\ncopy to b.c\n--- a/a.c\n+++ b/b.c\n", "b.c");
        row("two folders", "diff -ru before/x/a.c after/x/a.c\n--- before/x/a.c\t1\n+++ after/x/a.c\t2\n", "x/a.c");
        row("a backup", "--- ./x/a.c.orig\n+++ ./x/a.c\n", "x/a.c");
    }

    void readsThePathsOfADiff()
    {
        QFETCH(QByteArray, header);
        const Diff diff = must(parseDiff(header + "@@ -0,0 +1 @@\n+x\n"));
        QCOMPARE(diff.files.size(), 1);
        QTEST(diff.files[0].newPath, "path");
    }

    void readsAColouredDiff()
    {
        const Diff diff = must(parseDiff("\x1b[1mdiff --git a/a.c b/a.c\x1b[m\n\x1b[1m--- a/a.c\x1b[m\n"
                                         "\x1b[1m+++ b/a.c\x1b[m\n\x1b[36m@@ -1 +1,2 @@\x1b[m\n same\x1b[m\n"
                                         "\x1b[32m+\x1b[m\x1b[38;5;2mnew\x1b[m\x1b[41m\r\x1b[m\n"));
        const DiffLine &last = diff.files.at(0).lines.back();
        QCOMPARE(diff.files[0].newPath, u"a.c");
        QVERIFY(last.isAdded() && last.newNumber == 2 && last.text == u"new");
    }

    void refusesADiffThatHidesItsAddedLines()
    {
        const QByteArray start = "--- a/a.c\n+++ b/a.c\n@@ -1 +1 @@\n";
        VERIFY_CONTAINS(parseDiff(start + "    x = [-1-]{+2+};\n").error().message, u"a diff of words");
        VERIFY_CONTAINS(parseDiff(start + "-a\n+b\n+c\n").error().message,
                        u"line 6: the hunk does not have the length");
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
