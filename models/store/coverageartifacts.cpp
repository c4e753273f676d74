#include "models/store/coverageartifacts.h"

#include "models/store/query.h"

#include <QCborArray>
#include <QCborValue>
#include <QCryptographicHash>
#include <QSet>

namespace runboard::store {
namespace {

constexpr auto selectCoverageArtifacts =
    "SELECT remote_id, name, bytes, leg, run, commit_id, created, state, reports, problem FROM coverage_artifacts ";

CoverageArtifact coverageArtifactIn(Query &row)
{
    return {{row.text(), row.text(), row.integer()}, row.text(),         {row.text()}, row.text(), row.time(),
            CoverageArtifact::State(row.integer()),  int(row.integer()), row.text()};
}

/// A CBOR array, compressed. A line is its distance from the one before, then 0 (missed), 1 (ran) or 2 plus its
/// missed branches.
QByteArray packLines(const CoveredLines &lines)
{
    QCborArray numbers;
    for (int previous = 0; const CoveredLine &line : lines) {
        numbers.append(line.number - std::exchange(previous, line.number));
        numbers.append(line.hasBranches ? 2 + line.missedBranches : int(line.ran));
    }
    return qCompress(numbers.toCborValue().toCbor());
}

CoveredLines unpackLines(const QByteArray &bytes)
{
    const QCborArray numbers = QCborValue::fromCbor(qUncompress(bytes)).toArray();
    CoveredLines lines;
    for (qint64 at = 0, number = 0; at + 1 < numbers.size(); at += 2) {
        number += numbers[at].toInteger();
        const qint64 code = numbers[at + 1].toInteger();
        lines.push_back({qint32(number), quint16(std::max<qint64>(code - 2, 0)), code > 0, code > 1});
    }
    return lines;
}

/// The ids of a report's files, sorted and as distances, which compress to almost nothing while few files change.
QByteArray saveReportFiles(SqlConnection &sql, ProjectId project, const CoverageReport &report)
{
    Query find(sql, "SELECT id FROM coverage_files WHERE project = ? AND digest = ?");
    Query insert(sql, "INSERT INTO coverage_files (project, digest, path, lines) VALUES (?, ?, ?, ?)");
    std::vector<qint64> ids;
    for (const auto &[path, lines] : report) {
        QCryptographicHash hash(QCryptographicHash::Sha256);
        hash.addData(path.toUtf8() + '\0');
        hash.addData(QByteArrayView(std::as_bytes(std::span(lines))));
        const QByteArray digest = hash.result().left(12);
        if (find.with(project, digest).nextRow()) {
            ids.push_back(find.integer());
        } else {
            insert.run(project, digest, path, packLines(lines));
            ids.push_back(sql.getLastInsertRowid());
        }
    }
    std::ranges::sort(ids);
    QCborArray distances;
    for (qint64 previous = 0; const qint64 id : ids)
        distances.append(id - std::exchange(previous, id));
    return qCompress(distances.toCborValue().toCbor());
}

} // namespace

Done addCoverageArtifacts(Database &database, ProjectId project, const std::vector<CoverageArtifact> &artifacts)
{
    return database.write([&](SqlConnection &sql) {
        Query insert(sql, R"(
            INSERT OR IGNORE INTO coverage_artifacts (project, remote_id, name, bytes, leg, run, commit_id, created)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?))");
        for (const CoverageArtifact &each : artifacts)
            insert.run(project, each.artifact.id, each.artifact.name, each.artifact.bytes, each.leg, each.run.value,
                       each.commit, each.created);
    });
}

Result<std::vector<CoverageArtifact>> dueCoverageArtifacts(Database &database, ProjectId project)
{
    return database.read([&](SqlConnection &sql) {
        Query rows(sql,
                   std::string(selectCoverageArtifacts)
                       + "WHERE project = ? AND state = 0 ORDER BY created DESC, remote_id DESC");
        Query count(sql, R"(
            SELECT count(*) FROM (SELECT 1 FROM coverage_artifacts
                WHERE project = ? AND state = ? AND leg = ? AND created BETWEEN ? AND ? LIMIT 2))");
        const auto others = [&](const CoverageArtifact &own, CoverageArtifact::State state, Days within) {
            count.with(project, state, own.leg, own.created - within, own.created + within).nextRow();
            return count.integer();
        };
        std::vector<CoverageArtifact> due;
        QSet<QString> onTrial;
        for (rows.with(project); rows.nextRow();) {
            CoverageArtifact artifact = coverageArtifactIn(rows);
            if (others(artifact, CoverageArtifact::State::Read, Days(36'500)) == 0) {
                if (onTrial.contains(artifact.leg) || others(artifact, CoverageArtifact::State::Foreign, Days(7)) == 2)
                    continue;
                onTrial.insert(artifact.leg);
            }
            due.push_back(std::move(artifact));
        }
        return due;
    });
}

Result<std::vector<CoverageArtifact>> coverageArtifactsOf(Database &database, ProjectId project, const QString &commit)
{
    return database.read([&](SqlConnection &sql) {
        Query rows(sql,
                   std::string(selectCoverageArtifacts)
                       + "WHERE project = ? AND commit_id = ? ORDER BY created, length(remote_id), remote_id");
        std::vector<CoverageArtifact> artifacts;
        for (rows.with(project, commit); rows.nextRow();)
            artifacts.push_back(coverageArtifactIn(rows));
        return artifacts;
    });
}

Done saveCoverageArtifact(Database &database, ProjectId project, const CoverageArtifact &artifact,
                          const CoverageReport &report)
{
    return database.write([&](SqlConnection &sql) {
        Query(sql, R"(
            UPDATE coverage_artifacts SET state = ?, reports = ?, problem = ?, files = ?, untotalled = 1
            WHERE project = ? AND remote_id = ?)")
            .run(artifact.state, artifact.reports, artifact.problem, saveReportFiles(sql, project, report), project,
                 artifact.artifact.id);
    });
}

Result<CoverageReport> coverageReport(Database &database, ProjectId project, const QString &artifactId)
{
    return database.read([&](SqlConnection &sql) {
        Query list(sql, "SELECT files FROM coverage_artifacts WHERE project = ? AND remote_id = ? AND state = 1");
        Query file(sql, "SELECT path, lines FROM coverage_files WHERE id = ?");
        CoverageReport report;
        if (!list.with(project, artifactId).nextRow())
            return report;
        const QCborArray distances = QCborValue::fromCbor(qUncompress(list.bytes())).toArray();
        for (qint64 id = 0; const QCborValue distance : distances) {
            id += distance.toInteger();
            if (file.with(id).nextRow()) {
                const QString path = file.text();
                report.emplace(path, unpackLines(file.bytes()));
            }
        }
        return report;
    });
}

Done reconsiderCoverageArtifacts(Database &database, ProjectId project)
{
    return database.write([&](SqlConnection &sql) {
        Query(sql, "DELETE FROM coverage_artifacts WHERE project = ? AND state = 0").run(project);
        Query(sql, "UPDATE coverage_artifacts SET untotalled = 1 WHERE project = ?").run(project);
    });
}

Result<QStringList> untotalledCommits(Database &database, ProjectId project)
{
    return database.read([&](SqlConnection &sql) {
        Query rows(sql, "SELECT DISTINCT commit_id FROM coverage_artifacts WHERE project = ? AND untotalled");
        QStringList commits;
        for (rows.with(project); rows.nextRow();)
            commits.append(rows.text());
        return commits;
    });
}

Done markTotalled(Database &database, ProjectId project, const QString &commit)
{
    return database.write([&](SqlConnection &sql) {
        Query(sql, "UPDATE coverage_artifacts SET untotalled = 0 WHERE project = ? AND commit_id = ?")
            .run(project, commit);
    });
}

} // namespace runboard::store
