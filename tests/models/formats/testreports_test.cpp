#include "models/analysis/errors/testnames.h"
#include "models/domain/base/text.h"
#include "models/formats/archivereader.h"
#include "models/formats/tests/testfiles.h"
#include "tests/support/testing.h"
#include "tests/support/zip.h"

#include <QStringEncoder>

namespace runboard::test {

class TestReportsTest : public QObject
{
    Q_OBJECT

    static Result<QStringList> unpacked(const QByteArray &bytes)
    {
        QStringList files;
        return forEachArchivedFile(
                   bytes, u"bare"_s, [](const QString &path) { return path.endsWith(u".xml"); },
                   [&](const QString &path, const QByteArray &contents) {
                       files.append(path + u'=' + QString::fromUtf8(contents));
                   })
            .map([&] { return files; });
    }

private slots:
    void readsWantedFilesFromAZipOrABareFile()
    {
        QCOMPARE(must(unpacked(zipped({{"a/b.xml", "one"}, {"big.bin", "two"}}))), QStringList{u"a/b.xml=one"_s});
        QCOMPARE(must(unpacked("<testsuite/>")), QStringList{u"bare=<testsuite/>"_s});
    }

    void refusesWhatUnpacksPastTheLimitOrIsCutShort()
    {
        const QByteArray bomb = zipped({{"a.xml", QByteArray(maxUnpackedFileBytes + 1, ' ')}});
        VERIFY_CONTAINS(unpacked(bomb).error().message, u"limit of 64 MB");
        VERIFY_CONTAINS(unpacked(bomb.first(500)).error().message, u"damaged");
    }

    void aReportThatIsCutShortIsAnErrorAndNoResult()
    {
        VERIFY_CONTAINS(parseTestFile("<testsuite>\n<testcase name='a'/>\n<testc").error().message, u"line 3");
        QCOMPARE(parseTestFile("<coverage/>").error().kind, Error::Kind::NotFound);
        const TestCase test =
            must(
                parseTestFile(
                    "\xef\xbb\xbf<testsuite>\r\n<testcase name='a'><failure/><system-out>why</system-out></testcase></testsuite>"))
                .at(0);
        QVERIFY(test.state == TestCase::State::Failed && test.message == u"why");
    }

    void readsWhatXmlForbids_data()
    {
        QTest::addColumn<QByteArray>("written");
        QTest::addColumn<QString>("message");
        QTest::newRow("references") << QByteArray("&#27;[31mred&#x1B;[0m&#0; &#233;&lt;") << u"red é<"_s;
        QTest::newRow("raw") << QByteArray("\x1b[1;31mred\x07") + '\0' + '!' << "red!";
        QTest::newRow("in CDATA") << QByteArray("<![CDATA[\x1b[31ma && b]]>") << "a && b";
        QTest::newRow("an ampersand") << QByteArray("a & b") << "a & b";
        QTest::newRow("another encoding") << QByteArray("caf\xe9!") << u"caf\ufffd!"_s;
    }

    void readsWhatXmlForbids()
    {
        QFETCH(QByteArray, written);
        const std::vector<TestCase> tests =
            must(parseTestFile("<?xml version='1.0' encoding='UTF-8'?><testsuite><testcase name='a'><failure>" + written
                               + "</failure></testcase><testcase name='b'/></testsuite>"));
        QCOMPARE(tests.size(), 2);
        QTEST(tests[0].message, "message");
    }

    void aBadFileDoesNotCostItsArtifact()
    {
        const std::vector<TestReport> reports =
            testReportsIn(zipped({{"cut.xml", "<testsuite><testc"},
                                  {"junit.xml", ""},
                                  {"pom.xml", "<project/>"},
                                  {"old.xml", "<test-results/>"},
                                  {"fine.xml", "<testsuite><testcase name='b'><failure/></testcase></testsuite>"}}),
                          {});
        QCOMPARE(reports.size(), 4);
        QCOMPARE(reports[0].tests.size(), 1);
        VERIFY_CONTAINS(reports[1].problem, u"line 1");
        QCOMPARE(reports[2].problem, u"it is empty");
        VERIFY_CONTAINS(reports[3].problem, u"NUnit 2");
    }

    void aFileForEachClassMakesOneReport()
    {
        QMap<QByteArray, QByteArray> files;
        for (int number = 0; number < 30; ++number)
            files.insert("surefire/TEST-" + QByteArray::number(number) + ".xml",
                         "<testsuite name='C" + QByteArray::number(number) + "'><testcase name='t'/></testsuite>");
        const std::vector<TestReport> reports = testReportsIn(zipped(files), {});
        QCOMPARE(reports.size(), 1);
        QCOMPARE(reports[0].tests.size(), 30);
    }

    void readsEachToolsOutput_data()
    {
        QTest::addColumn<QString>("expected");
        QTest::newRow("pytest.xml")
            << "passed test_adds|failed test_carries: assert (9 + 1) == 11|passed test_parses[a.b]|failed test_parses[a/b]: AssertionError: assert '/' not in 'a/b'|error test_saves: failed on setup with \"ConnectionError: no database\"|skipped test_many|skipped test_divides_by_zero";
        QTest::newRow("googletest.xml")
            << "passed Adds|failed Carries: Expected equality of these values: 9 + 1|skipped DISABLED_Many|skipped Skips|passed Divides/0|failed Divides/1: Expected equality of these values: GetParam() % 2";
        QTest::newRow("ctest.xml")
            << "passed adds|failed carries: expected 11, got 10|failed hangs: Timeout|error missing: Unable to find executable|skipped disabled|skipped skips";
        QTest::newRow("ctest-junit.xml")
            << "passed adds|failed carries: expected 11, got 10|failed hangs: |skipped missing|skipped disabled|skipped skips";
        QTest::newRow("go.json")
            << "passed TestParses/one_digit|failed TestParses/two_digits: calc_test.go:6: expected 11, got 10|skipped TestMany|passed TestAdds|error TestHangs: panic: test timed out after 2s";
        QTest::newRow("written.trx")
            << "passed Adds|failed Calc.SumTests.Carries: Expected 11, got 10|passed Parses (1)|error Parses (2): |skipped Many";
        QTest::newRow("written-nunit.xml")
            << "passed Calc.SumTests.Adds|failed Calc.SumTests.Carries: Expected: 11|error Calc.SumTests.Saves: no database|skipped Calc.SumTests.Many";
    }

    void readsEachToolsOutput()
    {
        const QByteArray clean =
            contentsOf(QString::fromUtf8(RUNBOARD_TOOL_REPORTS "/") + QString::fromUtf8(QTest::currentDataTag()));
        const QString wide = QString::fromUtf8(clean).replace(u"utf-8"_s, u"utf-16"_s, Qt::CaseInsensitive);
        for (const QByteArray &bytes :
             {clean, QByteArray("\xef\xbb\xbf" + QByteArray(clean).replace('\n', "\r\n")),
              QByteArray(QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(wide))}) {
            QStringList lines;
            for (const TestCase &test : must(parseTestFile(bytes)))
                lines.append(u"error failed flaky skipped passed"_s.section(u' ', int(test.state), int(test.state))
                             + u' ' + splitTestName(test.name).second
                             + (test.failed() ? u": "_s + causeInTestMessage(test.message) : QString()));
            QTEST(lines.join(u'|'), "expected");
        }
        QCOMPARE(parseTestFile(clean.first(clean.size() * 3 / 4)).error().kind, Error::Kind::BadInput);
    }

    void readsDurations()
    {
        const auto first = [](const QByteArray &bytes) {
            return must(parseTestFile(bytes)).at(0).duration.value_or(-1ms);
        };
        QCOMPARE(first(contentsOf(QString::fromUtf8(RUNBOARD_TOOL_REPORTS "/written.trx"))), 62'500ms);
        QVERIFY(first(contentsOf(QString::fromUtf8(RUNBOARD_TOOL_REPORTS "/ctest.xml"))) >= 200ms);
        QCOMPARE(first("<testsuite><testcase name='a' time='1,234.5'/></testsuite>"), 1'234'500ms);
        QCOMPARE(first("<testsuite><testcase name='a' time='0,5'/></testsuite>"), 500ms);
        QCOMPARE(first("<testsuite><testcase name='a' time='nan'/></testsuite>"), -1ms);
    }

    void aTestIsTheSameHoweverItIsSpelt_data()
    {
        QTest::addColumn<QString>("inLog");
        QTest::addColumn<QString>("inReport");
        QTest::addColumn<bool>("isSame");
        QTest::newRow("pytest") << u"test/test_x.py::T::f[a/b]"_s << u"test.test_x.T › f[a/b]"_s << true;
        QTest::newRow("unittest") << u"f (x.T.f)"_s << u"x.T › f"_s << true;
        QTest::newRow("Surefire") << u"adds(com.x.SumTest)"_s << u"com.x.SumTest › adds"_s << true;
        QTest::newRow("Gradle") << u"SumTest > adds()"_s << u"com.x.SumTest › adds()"_s << true;
        QTest::newRow("Jest") << u"sum › adds two"_s << u"sum adds two"_s << true;
        QTest::newRow("parameters") << u"x.py::f[a/b]"_s << u"x › f[a.b]"_s << false;
        QTest::newRow("part of a word") << u"adds"_s << u"x › never_adds"_s << false;
    }

    void aTestIsTheSameHoweverItIsSpelt()
    {
        QFETCH(QString, inLog);
        QFETCH(QString, inReport);
        QTEST(areKeysOfOneTest(testKey(inLog), testKey(inReport)), "isSame");
    }
};

RUNBOARD_TEST(TestReportsTest)

} // namespace runboard::test

#include "testreports_test.moc"
