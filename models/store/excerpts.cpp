#include "models/store/excerpts.h"

#include "models/domain/base/text.h"
#include "models/formats/log.h"
#include "models/formats/secrets.h"
#include "models/store/packing.h"
#include "models/store/query.h"

namespace runboard::store {

namespace {

QByteArray asLog(const QList<Annotation> &annotations)
{
    QString lines;
    for (const Annotation &annotation : annotations) {
        const QString place =
            annotation.line ? u"%1:%2: "_s.arg(annotation.path, QString::number(*annotation.line)) : QString();
        lines += (annotation.level == Annotation::Level::Failure ? u"##[error]"_s : u"##[warning]"_s) + place
            + annotation.message + u'\n';
    }
    return lines.toUtf8();
}

} // namespace

Result<bool> saveExcerpts(Database &database, ProjectId project, std::span<const Excerpt> excerpts)
{
    return database.write([&](SqlConnection &sql) {
        Query save(sql, R"(
            INSERT OR REPLACE INTO excerpts (run, job, started, state, text)
            SELECT id, ?3, ?4, ?5, coalesce(nullif(?6, x''), (SELECT text FROM excerpts WHERE run = runs.id AND job = ?3 AND started IS ?4), x'')
            FROM runs WHERE project = ?1 AND remote_id = ?2)");
        bool changed = false;
        for (const auto &[link, started, state, text] : excerpts) {
            save.run(project, link.run.value, link.job, started, state,
                     text.isEmpty() ? QByteArray("") : qCompress(withoutSecrets(text)));
            changed = revise(sql, project, link.run) || changed;
        }
        return changed;
    });
}

Result<QByteArray> excerptText(Database &database, qint64 id)
{
    return database.read([&](SqlConnection &sql) {
        Query row(sql, "SELECT text FROM excerpts WHERE id = ? AND length(text) > 0");
        return row.with(id).nextRow() ? qUncompress(row.bytes()) : QByteArray();
    });
}

Result<QByteArrayList> latestExcerpts(Database &database, ProjectId project, int most)
{
    return database.read([&](SqlConnection &sql) {
        Query rows(
            sql,
            "SELECT text FROM excerpts CROSS JOIN runs ON runs.id = run WHERE project = ? AND length(text) > 0 ORDER BY excerpts.id DESC LIMIT ?");
        QByteArrayList texts;
        for (rows.with(project, most); rows.nextRow();)
            texts.append(qUncompress(rows.bytes()));
        return texts;
    });
}

void convertErrorLines(SqlConnection &sql)
{
    QHash<qint64, QString> texts;
    TextReader textOf(sql, texts);
    Query insert(sql, "INSERT OR IGNORE INTO excerpts (run, job, started, state, text) VALUES (?, ?, ?, 0, ?)");
    for (Query rows(sql, "SELECT run, remote_id, started, log_errors FROM jobs WHERE length(log_errors) > 1");
         rows.nextRow();) {
        const std::tuple job{rows.integer(), rows.integer(), rows.optionalTime()};
        insert.run(std::get<0>(job), std::get<1>(job), std::get<2>(job),
                   qCompress(asLog(packing::unpackAnnotations(rows.bytes(), textOf))));
    }
    sql.exec("UPDATE jobs SET log_errors = NULL WHERE log_errors IS NOT NULL");
}

void markCutExcerpts(SqlConnection &sql)
{
    // qCompress writes the size first, with its highest byte first. This one is 32,000.
    Query update(sql, "UPDATE excerpts SET text = ? WHERE id = ?");
    for (Query rows(sql, "SELECT text, id FROM excerpts WHERE substr(text, 1, 4) >= x'00007d00'"); rows.nextRow();) {
        const QByteArray text = qUncompress(rows.bytes());
        if (!text.endsWith(Log::lackingMarker))
            update.run(qCompress(text + Log::lackingMarker.toByteArray()), rows.integer());
    }
}

} // namespace runboard::store
