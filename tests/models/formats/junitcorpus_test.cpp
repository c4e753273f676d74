#include "models/analysis/runs/reportedtests.h"
#include "models/domain/base/text.h"
#include "models/formats/json.h"
#include "tests/support/coveragefixtures.h"
#include "tests/support/testing.h"
#include "tests/support/zip.h"

#include <QDir>

namespace runboard::test {

/// Reports as real tools write them.
class JUnitCorpusTest : public QObject
{
    Q_OBJECT

private slots:
    void givesTheExpectedCountsAfterTheArtifactHasExpired_data()
    {
        QTest::addColumn<QString>("path");
        for (const QFileInfo &file : QDir(referencePath(u"corpus/junit"_s)).entryInfoList({u"*.xml"_s}))
            QTest::newRow(qPrintable(file.fileName())) << file.filePath();
    }

    void givesTheExpectedCountsAfterTheArtifactHasExpired()
    {
        QFETCH(QString, path);
        const Json expected =
            must(Json::parse(contentsOf(referencePath(u"corpus/junit/expected.json"_s))))[QTest::currentDataTag()];
        Sandbox box({run(1, {job(u"t"_s, failed)})});
        upload(box, 1, u"test-results"_s, zipped({{"junit.xml", contentsOf(path)}}));
        QVERIFY(box.sync().problems.empty());
        box.github->downloads.clear();
        box.github->run(1).artifacts.reset();
        QVERIFY(box.sync().problems.empty());

        const auto count = [&](const char *key) { return expected[key].integer().value_or(0); };
        QCOMPARE(reportedCounts(*box.snapshot()->runs.at(0)),
                 (TestCounts{count("tests"), count("failures"), count("errors"), count("flaky"), count("skipped")}));
    }
};

RUNBOARD_REFERENCE_TEST(JUnitCorpusTest)

} // namespace runboard::test

#include "junitcorpus_test.moc"
