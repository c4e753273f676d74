#include "models/store/inventedrows.h"

#include "models/domain/base/text.h"
#include "models/store/packing.h"

namespace runboard::schema {

namespace {

struct AnnotatedJob
{
    qint64 run = 0;
    JobId id{};
    QList<Annotation> annotations;
};

/// Moves what the invented annotations say into the result.
Stop takeStop(QList<Annotation> &annotations, const QString &provider)
{
    const bool isJenkins = provider == u"jenkins";
    Stop stop;
    annotations.removeIf([&](const Annotation &annotation) {
        const QString &text = annotation.message;
        if (annotation.title == u"Inferred by Runboard")
            return true;
        if (annotation.level != Annotation::Level::Failure || !annotation.path.isEmpty())
            return false;
        const QString by = text.section(u" by "_s, 1);
        const QString named = by == u"a user" || by == u"a newer build" ? QString() : by;
        if (text.startsWith(u"Aborted by "))
            stop = {.raw = isJenkins ? u"UserInterruption"_s : u"canceler"_s, .by = named};
        else if (text.startsWith(u"Superseded by ") && isJenkins)
            stop = {.raw = u"CancelledCause"_s, .by = named};
        else if (text == u"The job timed out.")
            stop = {isJenkins ? u"ExceededTimeout"_s : u"timedout"_s};
        else
            return false;
        return true;
    });
    for (Annotation &annotation : annotations) {
        if (!annotation.message.startsWith(u"Failure reason: "))
            continue;
        annotation.message = annotation.message.section(u": "_s, 1);
        if (provider == u"gitlab")
            stop.raw = annotation.message;
    }
    return stop;
}

void replaceSentences(SqlConnection &sql, ProjectId project, const QString &provider)
{
    QHash<qint64, QString> texts;
    TextReader textOf(sql, texts);
    std::vector<AnnotatedJob> jobs;
    Query rows(
        sql,
        "SELECT run, remote_id, annotations FROM jobs WHERE run IN (SELECT id FROM runs WHERE project = ?) AND length(annotations) > 1");
    for (rows.with(project); rows.nextRow();)
        jobs.push_back({rows.integer(), JobId(rows.integer()), packing::unpackAnnotations(rows.bytes(), textOf)});

    TextWriter idOf(sql, project);
    Query update(sql, "UPDATE jobs SET annotations = ?, stop = ?, stopped_by = ? WHERE run = ? AND remote_id = ?");
    for (auto &[run, id, annotations] : jobs) {
        const QList<Annotation> before = annotations;
        const Stop stop = takeStop(annotations, provider);
        if (annotations != before)
            update.run(packing::packAnnotations(annotations, idOf), idOf(stop.raw), idOf(stop.by), run, id);
    }
}

/// The id of a copy was -(1024 * the job's id + the attempt).
void replaceCopies(SqlConnection &sql, ProjectId project)
{
    Query(sql, R"(
        UPDATE jobs SET carried_to = copies.attempt
        FROM (SELECT run, -remote_id / 1024 AS original, max(attempt) AS attempt FROM jobs
              WHERE run IN (SELECT id FROM runs WHERE project = ?) AND remote_id < 0 GROUP BY 1, 2) AS copies
        WHERE jobs.run = copies.run AND jobs.remote_id = copies.original)")
        .run(project);
    Query(sql, R"(
        DELETE FROM jobs WHERE run IN (SELECT id FROM runs WHERE project = ?) AND remote_id < 0
            AND EXISTS (SELECT 1 FROM jobs AS original WHERE original.run = jobs.run AND original.remote_id = -jobs.remote_id / 1024))")
        .run(project);
}

} // namespace

void replaceInventedRows(SqlConnection &sql)
{
    Query projects(sql,
                   "SELECT id, provider FROM projects WHERE provider IN ('gitlab', 'circleci', 'gitea', 'jenkins')");
    while (projects.nextRow()) {
        const auto project = ProjectId(projects.integer());
        replaceCopies(sql, project);
        replaceSentences(sql, project, projects.text());
    }
}

} // namespace runboard::schema
