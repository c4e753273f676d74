#include "models/domain/text.h"
#include "models/formats/json.h"
#include "models/formats/junit.h"
#include "tests/support/testing.h"

#include <QDir>

namespace runboard::test {

/// Reports as real tools write them.
class JUnitCorpusTest : public QObject
{
    Q_OBJECT

private slots:
    void givesTheExpectedCounts_data()
    {
        QTest::addColumn<QString>("path");
        for (const QFileInfo &file : QDir(referencePath(u"corpus/junit"_s)).entryInfoList({u"*.xml"_s}))
            QTest::newRow(qPrintable(file.fileName())) << file.filePath();
    }

    void givesTheExpectedCounts()
    {
        QFETCH(QString, path);
        const Json expected =
            must(Json::parse(contentsOf(referencePath(u"corpus/junit/expected.json"_s))))[QTest::currentDataTag()];
        const std::vector<TestCase> tests = must(parseJUnit(contentsOf(path)));
        const auto count = [&](TestCase::State state) { return std::ranges::count(tests, state, &TestCase::state); };
        QCOMPARE(std::ssize(tests), expected["tests"].integer());
        QCOMPARE(count(TestCase::State::Failed), expected["failures"].integer());
        QCOMPARE(count(TestCase::State::Error), expected["errors"].integer());
        QCOMPARE(count(TestCase::State::Skipped), expected["skipped"].integer());
        QCOMPARE(count(TestCase::State::Flaky), expected["flaky"].integer().value_or(0));
    }
};

RUNBOARD_REFERENCE_TEST(JUnitCorpusTest)

} // namespace runboard::test

#include "junitcorpus_test.moc"
