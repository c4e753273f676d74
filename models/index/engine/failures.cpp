#include "models/index/engine/failures.h"

#include "models/analysis/errors/excerpt.h"
#include "models/analysis/history/errorgroups.h"
#include "models/store/excerpts.h"

namespace runboard::indexing {

namespace {

Explanation explanationOf(IndexedProject &project, qint64 excerpt)
{
    Query known(project.sql(), "SELECT value FROM explanations WHERE project = ? AND excerpt = ?");
    if (known.with(project.id(), excerpt).nextRow())
        return project.unpacked<Explanation>(known.bytes());
    Explanation explanation = explanationIn(Log(must(store::excerptText(project.store(), excerpt))));
    if (project.project().abilities.annotates)
        explanation.deprecations.clear();
    if (project.connections().file.isWriting())
        Query(project.sql(), "INSERT INTO explanations VALUES (?, ?, ?)")
            .run(project.id(), excerpt, project.packed(explanation));
    return explanation;
}

qint64 documentOf(IndexedProject &project, const Execution &job)
{
    QStringList texts;
    for (const JobError &error : job.errors)
        texts << error.test << error.annotation.path << error.annotation.message;
    const auto hash = qint64(qHashMulti(0, texts, job.job.log.excerpt));
    Query known(project.sql(), "SELECT id FROM documents WHERE project = ? AND hash = ?");
    if (known.with(project.id(), hash).nextRow())
        return known.integer();

    const Log excerpt(must(store::excerptText(project.store(), job.job.log.excerpt)));
    for (int line = 0; line < excerpt.lineCount(); ++line) {
        if (excerpt.kind(line) != Log::Kind::Omission)
            texts.append(QString::fromUtf8(excerpt.bytesOf(line)));
    }
    Query(project.sql(), "INSERT INTO documents (project, hash) VALUES (?, ?)").run(project.id(), hash);
    const qint64 id = project.sql().getLastInsertRowid();
    Query(project.sql(), "INSERT INTO words (rowid, text) VALUES (?, ?)").run(id, texts.join(u'\n'));
    return id;
}

} // namespace

ErrorFinder::Excerpts excerptsOf(IndexedProject &project)
{
    return [&project](qint64 excerpt) { return std::make_shared<const Explanation>(explanationOf(project, excerpt)); };
}

void saveFailures(IndexedProject &project, qint64 row, const ExplainedRun &run)
{
    Query(project.sql(), "DELETE FROM failures WHERE run = ?").run(row);
    if (!project.project().follows(run.run.workflowId))
        return;
    Query insert(project.sql(), "INSERT INTO failures VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
    for (const Execution &job : run.executions) {
        if (!job.wentWrong())
            continue;
        const auto save = [&](qint64 error, int role, std::optional<qint64> document, const QByteArray &circumstances,
                              const QByteArray &value) {
            insert.run(project.id(), row, job.job.id, run.run.created, project.idOf(run.run.workflowId),
                       project.idOf(run.run.branchLabel()), error, role, role != FurtherError && job.hasUnreadLog(),
                       document, circumstances, value);
        };
        if (!isFailure(job.outcome) || job.errors.isEmpty()) {
            save(0, isFailure(job.outcome) ? Unexplained : Uncounted, std::nullopt, {}, {});
            continue;
        }
        const qint64 document = documentOf(project, job);
        for (bool isFirst = true; const ErrorOccurrence &each : ErrorOccurrence::allOf(project.id(), run, job))
            save(errorNumber(each.error.key), std::exchange(isFirst, false) ? int(each.error.errorClass) : FurtherError,
                 document, project.packed(each.circumstances), project.packed(each));
    }
}

std::string failureClauses(IndexedProject &project, const RunSelection &selection, const char *index)
{
    return "FROM failures INDEXED BY " + std::string(index) + " WHERE " + selection.conditions(project)
        + (selection.rows ? " AND run IN (" + sqlList(*selection.rows) + ')' : "");
}

} // namespace runboard::indexing
