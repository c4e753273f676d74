#include "models/store/masking.h"

#include "models/formats/secrets.h"
#include "models/store/codehostrecords.h"
#include "models/store/encoding/projectformat.h"
#include "models/store/encoding/testpacking.h"
#include "models/store/packing.h"
#include "models/store/query.h"
#include "models/store/texts.h"
#include <set>

namespace runboard::store {

using namespace Qt::StringLiterals;

namespace {

/// Each of its passes reads first and writes afterwards, as SQLite may show a query the rows that change under it.
class StoreMasker
{
public:
    StoreMasker(SqlConnection &sql, ProjectId project)
        : m_sql(sql)
        , m_project(project)
    {
    }

    bool mask() &&
    {
        maskExcerpts();
        maskAnnotations();
        maskTestReports();
        const bool hadInNames = maskTestNames();
        const bool hadInRecords = maskRecords(m_sql, m_project);
        const bool hadInMarks = maskMarks();

        const qint64 revision = nextRevision(m_sql, m_project);
        for (const qint64 run : m_changedRuns)
            Query(m_sql, "UPDATE runs SET revision = ? WHERE id = ?").run(revision, run);
        return !m_changedRuns.empty() || hadInNames || hadInRecords || hadInMarks;
    }

private:
    /// Replaces a column of each row that `rows` gives as id, run and value with `masked(value)`, if that is present.
    void rewrite(const std::string &rows, const std::string &update,
                 const std::function<std::optional<QByteArray>(const QByteArray &)> &masked)
    {
        std::vector<std::tuple<QByteArray, qint64, qint64>> changes;
        Query stored(m_sql, rows + " AND run IN (SELECT id FROM runs WHERE project = ?)");
        for (stored.with(m_project); stored.nextRow();) {
            const qint64 id = stored.integer();
            const qint64 run = stored.integer();
            if (std::optional<QByteArray> value = masked(stored.bytes()))
                changes.emplace_back(std::move(*value), id, run);
        }
        for (const auto &[value, id, run] : changes) {
            Query(m_sql, update + " AND run = ?").run(value, id, run);
            m_changedRuns.insert(run);
        }
    }

    void maskExcerpts()
    {
        rewrite("SELECT id, run, text FROM excerpts WHERE length(text) > 0",
                "UPDATE excerpts SET text = ? WHERE id = ?", [](const QByteArray &stored) {
                    const QByteArray text = qUncompress(stored);
                    const QByteArray masked = withoutSecrets(text);
                    return masked == text ? std::nullopt : std::optional(qCompress(masked));
                });
    }

    void maskAnnotations()
    {
        QHash<qint64, QString> texts;
        TextReader textOf(m_sql, texts);
        TextWriter idOf(m_sql, m_project);
        QHash<QByteArray, QByteArray> repacked;
        rewrite("SELECT remote_id, run, annotations FROM jobs WHERE length(annotations) > 1",
                "UPDATE jobs SET annotations = ? WHERE remote_id = ?", [&](const QByteArray &stored) {
                    QByteArray &masked = repacked[stored];
                    if (masked.isEmpty())
                        masked = packing::packAnnotations(packing::unpackAnnotations(stored, textOf), idOf);
                    return masked == stored ? std::nullopt : std::optional(masked);
                });

        // Annotations that were replaced, and the error lines of formats 2 to 6, have left their texts behind.
        std::vector<std::pair<QString, qint64>> changes;
        Query rows(m_sql, R"(
            SELECT id, text FROM texts WHERE project = ?1
            AND id NOT IN (SELECT content FROM workflow_files UNION SELECT job_names FROM workflow_files UNION SELECT name FROM jobs))");
        for (rows.with(m_project); rows.nextRow();) {
            const qint64 id = rows.integer();
            const QString text = rows.text();
            if (QString masked = withoutSecrets(text); masked != text)
                changes.emplace_back(std::move(masked), id);
        }
        for (const auto &[text, id] : changes)
            Query(m_sql, "UPDATE texts SET text = ? WHERE id = ? ").run(text, id);
    }

    void maskTestReports()
    {
        rewrite("SELECT id, run, troubles FROM test_reports WHERE troubles IS NOT NULL",
                "UPDATE test_reports SET troubles = ? WHERE id = ?", [](const QByteArray &stored) {
                    std::vector<TestCase> tests = packing::unpackTroubles(stored);
                    bool hasChanged = false;
                    for (TestCase &test : tests) {
                        for (QString *text : {&test.name, &test.message}) {
                            const QString before = std::exchange(*text, withoutSecrets(*text));
                            hasChanged = hasChanged || before != *text;
                        }
                    }
                    return hasChanged ? std::optional(packing::packTroubles(tests)) : std::nullopt;
                });
    }

    bool maskTestNames()
    {
        std::vector<std::pair<QString, qint64>> changes;
        Query rows(m_sql, "SELECT id, name FROM test_names WHERE project = ?");
        for (rows.with(m_project); rows.nextRow();) {
            const qint64 id = rows.integer();
            const QString name = rows.text();
            if (QString masked = withoutSecrets(name); masked != name)
                changes.emplace_back(std::move(masked), id);
        }
        // Names are unique, and two may have differed only in their secrets.
        Query rename(m_sql, R"(
            UPDATE test_names SET name = iif(EXISTS (SELECT 1 FROM test_names WHERE project = ?3 AND name = ?1), ?1 || ' (' || ?2 || ')', ?1)
            WHERE id = ?2)");
        for (const auto &[name, id] : changes)
            rename.run(name, id, m_project);
        return !changes.empty();
    }

    /// The rule of a known issue quotes its error, and has to go on matching it.
    bool maskMarks()
    {
        Query row(m_sql, "SELECT preferences FROM projects WHERE id = ?");
        row.with(m_project).nextRow();
        Preferences preferences = packing::unpackPreferences(row.bytes());
        row.finish();

        bool hasChanged = false;
        for (KnownIssue &mark : preferences.known) {
            for (QString &text : mark.rule.texts) {
                if (QString masked = withoutSecrets(text); masked != text) {
                    text = mark.rule.isPattern ? masked.replace(u"***"_s, u".+"_s) : masked;
                    hasChanged = true;
                }
            }
        }
        if (hasChanged)
            Query(m_sql, "UPDATE projects SET preferences = ? WHERE id = ?")
                .run(packing::packPreferences(preferences), m_project);
        return hasChanged;
    }

    SqlConnection &m_sql;
    ProjectId m_project;
    std::set<qint64> m_changedRuns;
};

} // namespace

bool maskStoredSecrets(SqlConnection &sql, ProjectId project)
{
    return StoreMasker(sql, project).mask();
}

void maskStoredSecrets(SqlConnection &sql)
{
    std::vector<ProjectId> projects;
    for (Query rows(sql, "SELECT id FROM projects"); rows.nextRow();)
        projects.push_back(ProjectId(rows.integer()));
    for (const ProjectId project : projects)
        maskStoredSecrets(sql, project);
}

} // namespace runboard::store
