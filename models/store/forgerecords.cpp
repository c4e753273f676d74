#include "models/store/forgerecords.h"

#include "models/domain/text.h"
#include "models/providers/service.h"
#include "models/store/query.h"
#include "models/store/recordformat.h"

#include <sqlite3.h>

namespace runboard::store {
namespace {

/// The numbers are stored.
enum class RecordKind : quint8 {
    Marks = 0,
    PullRequest = 1,
    Deployment = 2,
    BranchChecks = 3,
    Coverage = 4,
    Notices = 5
};

using RecordKey = std::pair<RecordKind, QString>;

RecordKey recordKey(const ForgeMarks & /*marks*/)
{
    return {RecordKind::Marks, {}};
}

RecordKey recordKey(const NoticeLedger & /*ledger*/)
{
    return {RecordKind::Notices, {}};
}

RecordKey recordKey(const PullRequest &pull)
{
    return {RecordKind::PullRequest, QString::number(pull.number)};
}

RecordKey recordKey(const Deployment &deployment)
{
    return {RecordKind::Deployment, deployment.id};
}

RecordKey recordKey(const BranchChecks &tip)
{
    return {RecordKind::BranchChecks, tip.commit};
}

RecordKey recordKey(const CommitCoverage &entry)
{
    return {RecordKind::Coverage, coverageSourceKey(entry.source) + u'/' + entry.commit};
}

void absorbRecord(RecordKind kind, const nlohmann::json &value, const Service *service, ForgeData &data)
{
    const auto interpret = [&](Status &status) {
        status.outcome = service ? service->outcomeOf(status.raw) : Outcome::Unknown;
    };
    if (kind == RecordKind::Marks) {
        value.get_to(data.marks);
    } else if (kind == RecordKind::PullRequest) {
        auto pull = value.get<PullRequest>();
        for (Check &check : pull.inspection.checks)
            interpret(check.status);
        data.pulls[pull.number] = pull;
    } else if (kind == RecordKind::Deployment) {
        auto deployment = value.get<Deployment>();
        if (deployment.status)
            interpret(*deployment.status);
        data.deployments[deployment.id] = deployment;
    } else if (kind == RecordKind::BranchChecks) {
        auto tip = value.get<BranchChecks>();
        for (Check &check : tip.checks)
            interpret(check.status);
        data.branchChecks[tip.commit] = tip;
    } else if (kind == RecordKind::Coverage) {
        const auto entry = value.get<CommitCoverage>();
        data.coverage[{entry.source, entry.commit}] = entry;
    }
}

/// A record that cannot be decoded is a damaged store, like any other.
void decodeRecord(const QByteArray &stored, const std::function<void(const nlohmann::json &)> &use)
{
    const QByteArray cbor = qUncompress(stored);
    try {
        use(nlohmann::json::from_cbor(cbor.begin(), cbor.end()));
    } catch (const nlohmann::json::exception &exception) {
        throw SQLite::Exception(exception.what(), SQLITE_CORRUPT);
    }
}

} // namespace

Result<qint64> latestRecord(Database &database, ProjectId project)
{
    return database.read([&](SQLite::Database &sql) {
        Query latest(sql, "SELECT max(revision) FROM records WHERE project = ?");
        latest.with(project).nextRow();
        return latest.integer();
    });
}

Result<NoticeLedger> noticeLedger(Database &database, ProjectId project)
{
    return database.read([&](SQLite::Database &sql) {
        NoticeLedger ledger;
        Query row(sql, "SELECT value FROM records WHERE project = ? AND kind = ?");
        if (row.with(project, RecordKind::Notices).nextRow())
            decodeRecord(row.bytes(), [&](const nlohmann::json &value) { value.get_to(ledger); });
        return ledger;
    });
}

Done refresh(Database &database, const Project &project, ForgeData &data)
{
    return database.read([&](SQLite::Database &sql) {
        Query rows(sql,
                   "SELECT revision, kind, value FROM records WHERE project = ? AND revision > ? ORDER BY revision");
        for (rows.with(project.id, data.revision); rows.nextRow();) {
            const qint64 revision = rows.integer();
            const auto kind = RecordKind(rows.integer());
            decodeRecord(rows.bytes(), [&](const nlohmann::json &value) {
                absorbRecord(kind, value, findService(project.provider), data);
            });
            data.revision = revision;
        }
    });
}

int dropUnreadableRecords(SQLite::Database &sql)
{
    std::vector<qint64> unreadable;
    for (Query rows(sql, "SELECT revision, kind, value FROM records"); rows.nextRow();) {
        const qint64 revision = rows.integer();
        const auto kind = RecordKind(rows.integer());
        try {
            decodeRecord(rows.bytes(), [kind](const nlohmann::json &value) {
                ForgeData data;
                absorbRecord(kind, value, nullptr, data);
                if (kind == RecordKind::Notices)
                    std::ignore = value.get<NoticeLedger>();
            });
        } catch (const SQLite::Exception &) {
            unreadable.push_back(revision);
        }
    }
    Query remove(sql, "DELETE FROM records WHERE revision = ?");
    for (const qint64 revision : unreadable)
        remove.run(revision);
    return int(unreadable.size());
}

template <typename Record>
Result<bool> saveRecords(Database &database, ProjectId project, const std::vector<Record> &records)
{
    if (records.empty())
        return false;
    return database.write([&](SQLite::Database &sql) {
        Query replace(sql, R"(
            INSERT OR REPLACE INTO records (project, kind, key, value) SELECT ?1, ?2, ?3, ?4
            WHERE NOT EXISTS (SELECT 1 FROM records WHERE project = ?1 AND kind = ?2 AND key = ?3 AND value = ?4))");
        int changes = 0;
        for (const Record &record : records) {
            const auto [kind, key] = recordKey(record);
            const std::vector<quint8> cbor = nlohmann::json::to_cbor(record);
            changes += replace.run(project, kind, key, qCompress(cbor.data(), std::ssize(cbor)));
        }
        return changes > 0;
    });
}

template Result<bool> saveRecords(Database &, ProjectId, const std::vector<ForgeMarks> &);
template Result<bool> saveRecords(Database &, ProjectId, const std::vector<NoticeLedger> &);
template Result<bool> saveRecords(Database &, ProjectId, const std::vector<PullRequest> &);
template Result<bool> saveRecords(Database &, ProjectId, const std::vector<Deployment> &);
template Result<bool> saveRecords(Database &, ProjectId, const std::vector<BranchChecks> &);
template Result<bool> saveRecords(Database &, ProjectId, const std::vector<CommitCoverage> &);

} // namespace runboard::store
