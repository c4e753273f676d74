#include "models/store/query.h"
#include "models/store/salvage.h"
#include "models/store/sqlconnection.h"
#include "tests/support/coveragefixtures.h"
#include "tests/support/testing.h"
#include "tests/support/zip.h"

namespace runboard::test {

class SalvageTest : public QObject
{
    Q_OBJECT

    static QMap<QString, qint64> rowCounts(const QString &path)
    {
        SqlConnection sql(path.toStdString());
        QMap<QString, qint64> counts;
        for (Query tables(sql, "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'");
             tables.nextRow();) {
            const QString name = tables.text();
            counts.insert(name, sql.execAndGet("SELECT count(*) FROM " + name.toStdString()).getInt64());
        }
        return counts;
    }

private slots:
    /// Salvage tells the tables apart by the shape of their records, which a migration could make alike.
    void everyRecordGoesBackToItsOwnTable()
    {
        CoveredProject box;
        box.github->runs.push_back(run(9, {job(u"test"_s, failed, {u"boom"_s})}));
        box.github->downloads[qint64(box.github->run(9).jobs[0].id)] = "a.c:1:1: error: no\n";
        box.github->files.insert(u".github/workflows/ci.yml"_s, u"jobs: {test: {}}"_s);
        upload(
            box, 9, u"test-results"_s,
            zipped(
                {{"out.xml",
                  "<testsuite><testcase name='a'><failure message='no'/></testcase><testcase name='b'/></testsuite>"}}));
        QVERIFY(box.sync().problems.empty());
        const RunId opened = box.github->run(9).id;
        QVERIFY(ProjectSync(box.environment(), box.token, {}).fetchRun(box.project(), opened, true).problems.empty());

        const QString whole = box.folder.filePath(u"whole.sqlite"_s);
        const QString fresh = box.folder.filePath(u"fresh.sqlite"_s);
        SqlConnection(box.directory().storeFile().toStdString()).exec("VACUUM INTO '" + whole.toStdString() + '\'');
        QVERIFY(recovery::salvage(whole, fresh).value_or(recovery::Salvaged()).isWhole);
        QCOMPARE(rowCounts(fresh), rowCounts(whole));
        QCOMPARE(rowCounts(whole).keys(0).join(u' '), QString());
    }
};

RUNBOARD_TEST(SalvageTest)

} // namespace runboard::test

#include "salvage_test.moc"
