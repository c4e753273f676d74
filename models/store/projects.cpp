#include "models/store/projects.h"

#include "models/domain/base/text.h"
#include "models/store/encoding/projectformat.h"
#include "models/store/query.h"

namespace runboard::store {

namespace {

Result<std::vector<Project>> projectsWhere(Database &database, const std::string &condition)
{
    return database.read([&](SqlConnection &sql) {
        Query rows(sql,
                   R"(
            SELECT id, provider, server, remote_id, name, url, default_branch, archived, chosen_workflows,
                   synced_at, swept_at, listed_from, credential, refusal, problems, attempt_failed, can_write, preferences,
                   replaced, sync_state
            FROM projects WHERE )"
                       + condition + " ORDER BY id");
        const auto lines = [&] { return rows.text().split(u'\n', Qt::SkipEmptyParts); };
        std::vector<Project> projects;
        while (rows.nextRow()) {
            projects.push_back({ProjectId(rows.integer()), rows.text(), QUrl(rows.text()), rows.text(), rows.text(),
                                QUrl(rows.text()), rows.text(), rows.flag(), lines(),
                                SyncMarks{rows.optionalTime(), rows.optionalTime(), rows.optionalTime(), rows.text(),
                                          rows.text(), lines(), rows.flag()},
                                rows.optionalFlag(), packing::unpackPreferences(rows.bytes())});
            Project &project = projects.back();
            project.replaced = rows.flag();
            packing::unpackSyncState(rows.bytes(), project);
            project.abilities = database.vocabularyOf(project.provider).abilities(project.marks.hints);
        }
        return projects;
    });
}

} // namespace

Result<std::vector<Project>> projects(Database &database)
{
    return projectsWhere(database, "true");
}

Result<Project> project(Database &database, ProjectId id)
{
    return projectsWhere(database, "id = " + std::to_string(qint64(id)))
        .and_then([](std::vector<Project> found) -> Result<Project> {
            if (found.empty())
                return failure(Error::Kind::NotFound, Tr::tr("The project has been removed."));
            return std::move(found.front());
        });
}

Result<ProjectId> addProject(Database &database, const Project &project)
{
    return database.write([&](SqlConnection &sql) {
        Query upsert(sql, R"(
            INSERT INTO projects (provider, server, remote_id, name, url, default_branch, archived)
            VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)
            ON CONFLICT DO UPDATE SET name = ?4, url = ?5, default_branch = ?6, archived = ?7, replaced = 0
            RETURNING id)");
        upsert
            .with(project.provider, project.server.toString(), project.remoteId, project.name, project.url.toString(),
                  project.defaultBranch, project.archived)
            .nextRow();
        return ProjectId(upsert.integer());
    });
}

Done updateProject(Database &database, const Project &project)
{
    return database.write([&](SqlConnection &sql) {
        const SyncMarks &marks = project.marks;
        Query(sql, R"(
            UPDATE projects SET name = ?, url = ?, default_branch = ?, archived = ?,
                synced_at = ?, swept_at = ?, listed_from = ?, credential = ?, refusal = ?, problems = ?,
                attempt_failed = ?, can_write = ?, replaced = ?, sync_state = ?
            WHERE id = ?)")
            .run(project.name, project.url.toString(), project.defaultBranch, project.archived, marks.syncedAt,
                 marks.sweptAt, marks.listedFrom, marks.credential, marks.refusal, marks.problems.join(u'\n'),
                 marks.attemptFailed, project.canWrite, project.replaced, packing::packSyncState(project), project.id);
    });
}

Done chooseWorkflows(Database &database, ProjectId id, const QStringList &workflowIds)
{
    return database.write([&](SqlConnection &sql) {
        Query(sql, "UPDATE projects SET chosen_workflows = ? WHERE id = ?").run(workflowIds.join(u'\n'), id);
    });
}

Done editPreferences(Database &database, ProjectId id, const std::function<void(Preferences &)> &edit)
{
    return database.write([&](SqlConnection &sql) {
        Query stored(sql, "SELECT preferences FROM projects WHERE id = ?");
        Preferences preferences =
            stored.with(id).nextRow() ? packing::unpackPreferences(stored.bytes()) : Preferences();
        edit(preferences);
        Query(sql, "UPDATE projects SET preferences = ? WHERE id = ?").run(packing::packPreferences(preferences), id);
    });
}

Result<HistorySize> sizeOf(Database &database, ProjectId id)
{
    return database.read([&](SqlConnection &sql) {
        Query counts(
            sql, "SELECT count(*), total((SELECT count(*) FROM jobs WHERE run = runs.id)) FROM runs WHERE project = ?");
        counts.with(id).nextRow();
        return HistorySize{counts.integer(), counts.integer()};
    });
}

Done removeProject(Database &database, ProjectId id)
{
    return database.write([&](SqlConnection &sql) { Query(sql, "DELETE FROM projects WHERE id = ?").run(id); });
}

Result<std::vector<Workflow>> workflows(Database &database, ProjectId id)
{
    return database.read([&](SqlConnection &sql) {
        // One that was never listed may be an organisation's, so it is not taken for deleted.
        Query rows(sql,
                   R"(
            SELECT remote_id, name, path, active, lapsed FROM workflows WHERE project = ?1
            UNION ALL
            SELECT key.text, coalesce(name.text, path.text, key.text), coalesce(path.text, ''), 1, 0
            FROM runs
            JOIN texts AS key ON key.id = runs.workflow_id
            LEFT JOIN texts AS name ON name.id = runs.workflow
            LEFT JOIN texts AS path ON path.id = runs.workflow_path
            WHERE key.text NOT IN (SELECT remote_id FROM workflows WHERE project = ?1) AND runs.id IN ()"
                       + std::string(latestRunOfEachWorkflow) + ") ORDER BY 2 COLLATE NOCASE");
        std::vector<Workflow> workflows;
        for (rows.with(id); rows.nextRow();)
            workflows.push_back({rows.text(), rows.text(), rows.text(), rows.flag(), rows.flag()});
        return workflows;
    });
}

Done saveWorkflows(Database &database, ProjectId id, const std::vector<Workflow> &workflows)
{
    return database.write([&](SqlConnection &sql) {
        Query(sql, "UPDATE workflows SET active = 0, lapsed = 0 WHERE project = ?").run(id);
        Query upsert(sql, "INSERT OR REPLACE INTO workflows VALUES (?, ?, ?, ?, ?, ?)");
        for (const Workflow &workflow : workflows)
            upsert.run(id, workflow.id, workflow.name, workflow.path, workflow.active, workflow.lapsed);
    });
}

} // namespace runboard::store
