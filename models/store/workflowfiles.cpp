#include "models/store/workflowfiles.h"

#include "models/store/texts.h"

namespace runboard::store {
namespace {

/// The unit separator, as a job's name may hold a line break.
constexpr QChar nameSeparator(0x1f);

} // namespace

Result<std::vector<WorkflowFiles>> workflowFiles(Database &database, ProjectId project)
{
    return database.read([&](SqlConnection &sql) {
        QHash<qint64, QString> cache;
        TextReader textOf(sql, cache);
        Query rows(sql, R"(
            SELECT workflow_id, job_names, run_created, path, content FROM workflow_files WHERE project = ?
            ORDER BY run_created DESC, workflow_id, job_names)");
        std::vector<WorkflowFiles> all;
        for (rows.with(project); rows.nextRow();) {
            const WorkflowFiles files{rows.text(), textOf(rows.integer()).split(nameSeparator), rows.time()};
            if (all.empty() || all.back().workflowId != files.workflowId || all.back().jobNames != files.jobNames)
                all.push_back(files);
            const QString path = rows.text();
            all.back().texts.insert(path, textOf(rows.integer()));
        }
        return all;
    });
}

Result<QString> workflowFilesSignature(Database &database, ProjectId project)
{
    return database.read([&](SqlConnection &sql) {
        Query sums(
            sql,
            "SELECT printf('%d %d %d', count(*), sum(content), sum(run_created)) FROM workflow_files WHERE project = ?");
        sums.with(project).nextRow();
        return sums.text();
    });
}

Done saveWorkflowFiles(Database &database, ProjectId project, const WorkflowFiles &files)
{
    return database.write([&](SqlConnection &sql) {
        TextWriter idOf(sql, project);
        Query upsert(sql, "INSERT OR REPLACE INTO workflow_files VALUES (?, ?, ?, ?, ?, ?)");
        for (const auto [path, text] : files.texts.asKeyValueRange())
            upsert.run(project, files.workflowId, idOf(files.jobNames.join(nameSeparator)), path, files.runCreated,
                       idOf(text));
    });
}

} // namespace runboard::store
