#include "models/formats/archivereader.h"
#include "models/items/testmodel.h"
#include "models/monitor/diagnosis.h"
#include "models/wording/diagnosistext.h"
#include "tests/support/coveragefixtures.h"
#include "tests/support/fixtures.h"
#include "tests/support/testing.h"
#include "tests/support/zip.h"

#include <QAbstractItemModelTester>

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
        VERIFY_CONTAINS(parseJUnit("<testsuite>\n<testcase name='a'/>\n<testc").error().message, u"line 3");
        QCOMPARE(parseJUnit("<coverage/>").error().kind, Error::Kind::NotFound);
        const TestCase test =
            must(
                parseJUnit(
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
            must(parseJUnit("<?xml version='1.0' encoding='UTF-8'?><testsuite><testcase name='a'><failure>" + written
                            + "</failure></testcase><testcase name='b'/></testsuite>"));
        QCOMPARE(tests.size(), 2);
        QTEST(tests[0].message, "message");
    }

    void aBadFileDoesNotCostItsArtifact()
    {
        Sandbox box({run(1, {job(u"t"_s, failed)})});
        upload(box, 1, u"test-results"_s,
               zipped({{"cut.xml", "<testsuite><testc"},
                       {"odd.xml", "<testsuite><testcase name='a'><failure>&#27;</failure></testcase></testsuite>"},
                       {"fine.xml", "<testsuite><testcase name='b'><failure/></testcase></testsuite>"}}));
        const ExplainedRunPtr red = explained(box.github->run(1));
        const ProjectSync sync(box.environment(), box.token, {});
        const TestResults results = must(
            sync.perform(box.project(), [&](SyncPass &pass, const Call &call) { return readTests(pass, *red, call); }));
        QCOMPARE(testsSummary(results).headline, u"2 tests fail.");
        VERIFY_CONTAINS(results.notes.value(0), u"cut.xml, line 1");
    }

    void placesFailuresInTheirCells()
    {
        const ExplainedRunPtr retried = explained(rerun(
            run(1, {job(u"t (3.1)"_s, failed), job(u"t (3.10)"_s, failed), job(u"t (3.11)"_s)}), {job(u"t (3.1)"_s)}));
        const TestCase red{u"halo"_s, TestCase::State::Failed, u"boom"_s};
        const TestResults results = collectTests(*retried,
                                                 {{u"junit-3.1"_s, {}, {red}},
                                                  {u"junit"_s, u"py_3_10/out.xml"_s, {red}},
                                                  {u"junit-3.11"_s, {}, {{u"halo"_s}, {u"fine"_s}}}});
        QCOMPARE(testsSummary(results).headline, u"1 test fails.");

        TestModel model;
        const QAbstractItemModelTester tester(&model);
        model.setResults(results, retried->run.id);
        const QModelIndex halo = model.index(0, 0);
        QCOMPARE(halo.siblingAtColumn(TestModel::ResultColumn).data().toString(), u"fails in 1 of 3");
        QCOMPARE(model.index(0, TestModel::ResultColumn, halo).data().toString(), u"passed on a retry");
        QCOMPARE(model.index(1, 0, halo).data().toString(), u"t (3.10)");
    }
};

RUNBOARD_TEST(TestReportsTest)

} // namespace runboard::test

#include "testreports_test.moc"
