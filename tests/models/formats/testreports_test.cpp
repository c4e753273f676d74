#include "models/formats/archivereader.h"
#include "models/items/testmodel.h"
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

    void placesFailuresInTheirCells()
    {
        const RunPtr retried = explained(rerun(
            run(1, {job(u"t (3.1)"_s, failed), job(u"t (3.10)"_s, failed), job(u"t (3.11)"_s)}), {job(u"t (3.1)"_s)}));
        const TestCase red{u"halo"_s, TestCase::State::Failed, u"boom"_s};
        const TestResults results = collectTests(*retried,
                                                 {{u"junit-3.1"_s, {}, {red}},
                                                  {u"junit"_s, u"py_3_10/out.xml"_s, {red}},
                                                  {u"junit-3.11"_s, {}, {{u"halo"_s}, {u"fine"_s}}}});
        QCOMPARE(results.summary().headline, u"1 test fails.");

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
