#include "models/store/testresults.h"

#include "models/store/encoding/testpacking.h"
#include "models/store/query.h"
#include "models/store/texts.h"

#include "models/formats/secrets.h"
#include <QCryptographicHash>
#include <QtEndian>

namespace runboard::store {

namespace {

/// When a thousand tests fail at once, a few messages say why.
constexpr size_t mostWholeMessages = 200;
constexpr qsizetype longestWholeMessage = 4000;
constexpr qsizetype longestOtherMessage = 200;
constexpr qsizetype longestTestName = 1000;

QString storedTestName(const QString &name)
{
    return withoutSecrets(name).left(longestTestName);
}

TestCounts countsOf(std::span<const TestCase> tests)
{
    const auto count = [&](TestCase::State state) { return std::ranges::count(tests, state, &TestCase::state); };
    using enum TestCase::State;
    return {std::ssize(tests), count(Failed), count(Error), count(Flaky), count(Skipped)};
}

class ReportWriter
{
public:
    ReportWriter(SqlConnection &sql, ProjectId project)
        : m_sql(sql)
        , m_project(project)
        , m_idOf(sql, project)
    {
    }

    void save(qint64 run, const TestReport &report)
    {
        // Of several cases with one name, the worst stands.
        std::vector<std::pair<qint64, const TestCase *>> ran;
        for (const TestCase &test : report.tests) {
            if (test.state != TestCase::State::Skipped && !test.name.isEmpty())
                ran.emplace_back(idOfTest(test.name), &test);
        }
        QHash<qint64, const TestCase *> lastListed;
        for (const auto &[id, test] : ran)
            lastListed[id] = test;
        std::ranges::stable_sort(ran, {}, [](const auto &each) { return std::pair(each.first, each.second->state); });
        ran.erase(std::ranges::unique(ran, {}, &decltype(ran)::value_type::first).begin(), ran.end());

        std::vector<qint64> ids;
        std::vector<std::optional<Milliseconds>> durations;
        std::vector<TestCase> troubles;
        for (const auto &[id, test] : ran) {
            const bool passed = test->state == TestCase::State::Passed;
            ids.push_back(id);
            durations.push_back(passed ? test->duration : std::nullopt);
            if (passed)
                continue;
            const qsizetype longest = troubles.size() < mostWholeMessages ? longestWholeMessage : longestOtherMessage;
            // A report that comes from another store has been through this already.
            const bool isPassedLater =
                report.counts ? test->isListedAsPassedLater : lastListed.value(id)->state == TestCase::State::Passed;
            troubles.push_back({storedTestName(test->name), test->state, withoutSecrets(test->message).left(longest),
                                std::nullopt, isPassedLater});
        }

        const ReportOrigin &origin = report.origin;
        const TestCounts counts = report.counts.value_or(countsOf(report.tests));
        m_insert.run(run, origin.artifactId, m_idOf(origin.name), m_idOf(origin.path), origin.created, origin.attempt,
                     origin.job, idOfList(ids), counts.all, counts.failures, counts.errors, counts.flaky,
                     counts.skipped, withoutSecrets(report.problem),
                     troubles.empty() ? std::nullopt : std::optional(packing::packTroubles(troubles)),
                     ids.empty() ? std::nullopt : std::optional(packing::packDurations(durations)));
    }

    void removeEarlier(qint64 run, const ReportOrigin &origin)
    {
        Query(m_sql, "DELETE FROM test_reports WHERE run = ? AND artifact = ? AND name = ? AND attempt = ?")
            .run(run, origin.artifactId, m_idOf(origin.name), origin.attempt);
    }

private:
    qint64 idOfTest(const QString &name)
    {
        qint64 &id = m_tests[name];
        if (id != 0)
            return id;
        const QString stored = storedTestName(name);
        if (m_findTest.with(m_project, stored).nextRow())
            return id = m_findTest.integer();
        m_addTest.run(m_project, stored);
        return id = m_sql.getLastInsertRowid();
    }

    qint64 idOfList(std::span<const qint64> ids)
    {
        if (ids.empty())
            return 0;
        const QByteArray bytes = packing::packTestList(ids);
        const auto hash =
            qFromLittleEndian<qint32>(QCryptographicHash::hash(bytes, QCryptographicHash::Sha1).constData());
        if (Query known(m_sql, "SELECT id FROM test_lists WHERE project = ? AND hash = ? AND tests = ?");
            known.with(m_project, hash, bytes).nextRow())
            return known.integer();
        Query(m_sql, "INSERT INTO test_lists (project, hash, tests) VALUES (?, ?, ?)").run(m_project, hash, bytes);
        return m_sql.getLastInsertRowid();
    }

    SqlConnection &m_sql;
    ProjectId m_project;
    TextWriter m_idOf;
    QHash<QString, qint64> m_tests;
    Query m_findTest{m_sql, "SELECT id FROM test_names WHERE project = ? AND name = ?"};
    Query m_addTest{m_sql, "INSERT INTO test_names (project, name) VALUES (?, ?)"};
    Query m_insert{m_sql, "INSERT INTO test_reports VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"};
};

} // namespace

Result<bool> saveTestReports(Database &database, ProjectId project, std::span<const RunReports> runs)
{
    return database.write([&](SqlConnection &sql) {
        ReportWriter writer(sql, project);
        Query find(sql, "SELECT id FROM runs WHERE project = ? AND remote_id = ?");
        bool changed = false;
        for (const auto &[run, reports] : runs) {
            if (!find.with(project, run.value).nextRow())
                continue;
            const qint64 row = find.integer();
            for (const TestReport &report : reports)
                writer.removeEarlier(row, report.origin);
            for (const TestReport &report : reports)
                writer.save(row, report);
            if (std::ranges::any_of(reports, [](const TestReport &each) {
                    return !each.tests.empty() || each.counts || !each.problem.isEmpty();
                }))
                changed = revise(sql, project, run);
        }
        return changed;
    });
}

Done saveTestScans(Database &database, ProjectId project, std::span<const Run> runs)
{
    return database.write([&](SqlConnection &sql) {
        Query save(sql,
                   "INSERT OR REPLACE INTO test_scans SELECT id, ?, ? FROM runs WHERE project = ? AND remote_id = ?");
        for (const Run &run : runs)
            save.run(run.updated, run.testScan, project, run.id.value);
    });
}

Result<std::vector<RunId>> unscannedRuns(Database &database, const Project &project, TimeRange created, size_t most)
{
    return database.read([&](SqlConnection &sql) {
        Query rows(sql, R"(
            SELECT remote_id, (SELECT text FROM texts WHERE id = workflow_id) FROM runs INDEXED BY runs_by_time
            WHERE project = ? AND created >= ? AND created < ? AND NOT live AND details IN (2, 3)
              AND NOT EXISTS (SELECT 1 FROM test_scans WHERE run = runs.id AND test_scans.updated = runs.updated AND state <> ?)
            ORDER BY created DESC)");
        rows.with(project.id, created.from, created.to,
                  project.preferences.downloads == Downloads::Watched ? TestScan::Due : TestScan::Unwatched);
        std::vector<RunId> ids;
        while (ids.size() < most && rows.nextRow()) {
            if (RunId id{rows.text()}; project.follows(rows.text()))
                ids.push_back(std::move(id));
        }
        return ids;
    });
}

Result<QStringList> readArtifacts(Database &database, ProjectId project, const RunId &run)
{
    return database.read([&](SqlConnection &sql) {
        Query rows(
            sql,
            "SELECT DISTINCT artifact FROM test_reports WHERE run = (SELECT id FROM runs WHERE project = ? AND remote_id = ?)");
        QStringList ids;
        for (rows.with(project, run.value); rows.nextRow();)
            ids.append(rows.text());
        return ids;
    });
}

Result<std::vector<std::pair<qint64, QString>>> testNames(Database &database, ProjectId project, qint64 after)
{
    return database.read([&](SqlConnection &sql) {
        Query rows(sql, "SELECT id, name FROM test_names NOT INDEXED WHERE id > ? AND project = ?");
        std::vector<std::pair<qint64, QString>> names;
        for (rows.with(after, project); rows.nextRow();)
            names.push_back({rows.integer(), rows.text()});
        return names;
    });
}

Done addTestNames(Database &database, ProjectId project, const QStringList &names)
{
    return database.write([&](SqlConnection &sql) {
        Query add(
            sql,
            "INSERT INTO test_names (project, name) SELECT ?1, ?2 WHERE NOT EXISTS (SELECT 1 FROM test_names WHERE project = ?1 AND name = ?2)");
        for (const QString &name : names)
            add.run(project, storedTestName(name));
    });
}

Result<TestReport> wholeReport(Database &database, const StoredReport &stored, const QHash<qint64, QString> &names)
{
    // Of two cases with one name the worse is saved, so the troubles stand.
    TestReport report{stored.origin, stored.troubles, stored.problem, stored.counts};
    QHash<qint64, Milliseconds> durations;
    const auto addTests = [&](size_t, std::span<const qint64> tests) {
        for (const qint64 test : tests)
            report.tests.push_back(
                {.name = names.value(test),
                 .duration = durations.contains(test) ? std::optional(durations.value(test)) : std::nullopt});
    };
    return forEachTiming(database, {&stored.id, 1},
                         [&](size_t, qint64 test, Milliseconds duration) { durations.insert(test, duration); })
        .and_then([&] { return forEachTestList(database, {&stored.list, 1}, addTests); })
        .map([&] { return std::move(report); });
}

Done forEachTestList(Database &database, std::span<const qint64> lists,
                     const std::function<void(size_t, std::span<const qint64>)> &use)
{
    return database.read([&](SqlConnection &sql) {
        Query row(sql, "SELECT tests FROM test_lists WHERE id = ?");
        for (size_t place = 0; place < lists.size(); ++place) {
            if (row.with(lists[place]).nextRow())
                use(place, packing::unpackTestList(row.bytes()));
        }
    });
}

Done forEachTiming(Database &database, std::span<const qint64> reports,
                   const std::function<void(size_t, qint64, Milliseconds)> &use)
{
    return database.read([&](SqlConnection &sql) {
        Query row(
            sql,
            "SELECT test_lists.tests, durations FROM test_reports JOIN test_lists ON test_lists.id = list WHERE test_reports.id = ?");
        for (size_t place = 0; place < reports.size(); ++place) {
            if (!row.with(reports[place]).nextRow())
                continue;
            const std::vector<qint64> tests = packing::unpackTestList(row.bytes());
            const std::vector<std::optional<Milliseconds>> durations = packing::unpackDurations(row.bytes());
            for (size_t index = 0; index < std::min(tests.size(), durations.size()); ++index) {
                if (durations[index])
                    use(place, tests[index], *durations[index]);
            }
        }
    });
}

} // namespace runboard::store
