#include "models/analysis/overview/attention.h"
#include "models/topics/output/columns.h"
#include "models/topics/problems/problempage.h"
#include "models/topics/report.h"
#include "models/topics/summaries/overview.h"
#include "models/topics/topics.h"
#include "tests/support/fixtures.h"
#include "tests/support/snapshot.h"
#include "tests/support/stories.h"
#include "tests/support/testing.h"
#include "views/reports/jsonreport.h"
#include <QRandomGenerator>
#include <ranges>

namespace runboard::test {

class TopicsTest : public QObject
{
    Q_OBJECT

private slots:
    void everyTabAgreesAboutOneFailure_data()
    {
        QTest::addColumn<quint32>("seed");
        for (quint32 seed = 0; seed < 8; ++seed)
            QTest::addRow("%u", seed) << seed;
    }

    void everyTabAgreesAboutOneFailure()
    {
        QFETCH(quint32, seed);
        QRandomGenerator random(seed);
        StoredProject stored(randomHistory(random, 60, noon));
        const ScopePtr scope = stored.scope();
        const std::vector<Finding> findings = must(stored.index.findings(scope));
        const Table problems = must(topicOf(Tab::Problems).ask(stored.index, {{scope}})).table;

        const int urgent = countNeedingAttention(findings);
        const auto nextHeading = std::ranges::find_if(problems.rows | std::views::drop(1), &Table::Row::isHeading);
        QCOMPARE(urgent > 0 ? nextHeading - problems.rows.begin() - 1 : 0, urgent);
        QVERIFY(urgent > 0 || !scope->state.isBroken());

        // Wherever a problem is mentioned, the mention leads to its row, which says the same.
        const std::array projects{ProjectFindings{scope, findings}};
        for (const Table::Row &mention :
             attentionOf(projects, [](const Scope &, const Finding &) { return false; }).table.rows) {
            if (mention.isHeading)
                continue;
            const Answer found =
                must(topicOf(*mention.place.tab).ask(stored.index, {.scopes = {scope}, .wanted = mention.place.key}));
            const auto row = std::ranges::find(found.table.rows, found.chosen, &Table::Row::key);
            QVERIFY(row != found.table.rows.end());
            QCOMPARE(row->cells().first().text, mention.cells().first().text);
            QCOMPARE(std::get<Finding>(must(row->detail(stored.index, 5))->subject).key, mention.place.key);
        }
        for (const Table::Row &error : must(topicOf(Tab::Errors).ask(stored.index, {{scope}})).table.rows) {
            const Answer found = must(
                topicOf(Tab::Problems).ask(stored.index, {.scopes = {scope}, .wanted = Place::ofError(error.key).key}));
            const auto row = std::ranges::find(found.table.rows, found.chosen, &Table::Row::key);
            QVERIFY(row != found.table.rows.end());
            QCOMPARE(must(row->detail(stored.index, 5))->title, must(error.detail(stored.index, 5))->title);
        }
    }

    void aColumnIsDeclaredOnceForEveryOutput()
    {
        const Columns<int> columns{
            {.key = "n", .csv = "number", .value = [](int number) { return number; }, .title = u"Number"_s},
            {.key = "half", .value = [](int number) { return number / 2.0; }},
            {.title = u"Kind"_s,
             .fit = Fit::Badge,
             .cell = [](int number) { return Cell{number % 2 == 0 ? u"even"_s : u"odd"_s}; }},
        };
        const Table table = tableOf<int>({columns, [](int number) { return QString::number(number); }}, std::array{3});
        QCOMPARE(table.plainRows(), (QList<QStringList>{{u"Kind"_s, u"Number"_s}, {u"odd"_s, u"3"_s}}));
        QCOMPARE(jsonBytes(membersOf(columns, 3)).simplified(), R"({ "n": 3, "half": 1.5 })");
        QCOMPARE(csvNames(columns), QByteArrayList{"number"});
    }

    void aReportHasContentsAndTheDigestStandsAlone()
    {
        QRandomGenerator random(1);
        StoredProject stored(randomHistory(random, 60, noon));
        const Document whole = must(reportDocument(stored.index, {stored.scope()}, {}));
        VERIFY_CONTAINS(chaptersOf(whole).at(0).text(), u"acme/app: Problems");
        const Document digest = must(reportDocument(stored.index, {stored.scope()}, {ReportChoice::Part::Digest}));
        QVERIFY(chaptersOf(digest).empty() && !digest.blocks.empty() && digest.blocks.size() < whole.blocks.size());
    }
};

RUNBOARD_TEST(TopicsTest)

} // namespace runboard::test

#include "topics_test.moc"
