#include "models/store/codehostrecords.h"

#include "models/store/encoding/recordformat.h"
#include "models/store/query.h"

#include "models/formats/secrets.h"
#include <sqlite3.h>
#include <variant>

namespace runboard::store {

namespace {

/// The position of a type is stored, as its kind.
using AnyRecord = std::variant<CodeHostMarks, PullRequest, Deployment, BranchChecks, CommitCoverage, NoticeLedger,
                               TrackedIssues, CommitRange, CheckSurvey>;

template <typename Record>
size_t kindOf()
{
    return AnyRecord(Record()).index();
}

struct RecordColumns
{
    QString key;
    Time time;
    QString subject;
    QString commit;
    bool isPending = false;
};

/// A project has only one of its marks, its ledger, its survey and its list of issues.
RecordColumns columnsOf(const auto & /*record*/)
{
    return {};
}

RecordColumns columnsOf(const PullRequest &pull)
{
    return {keyOfRecord(pull), pull.updated, pullSubject(pull.fork, pull.branch), pull.head,
            pull.isOpen() || !pull.isInspected()};
}

RecordColumns columnsOf(const Deployment &deployment)
{
    return {keyOfRecord(deployment), deployment.created, deployment.environment, deployment.commit};
}

RecordColumns columnsOf(const BranchChecks &tip)
{
    return {keyOfRecord(tip), tip.firstSeen, tip.branch, tip.commit};
}

RecordColumns columnsOf(const CommitRange &range)
{
    return {keyOfRecord(range)};
}

RecordColumns columnsOf(const CommitCoverage &entry)
{
    return {keyOfRecord(entry), entry.time, entry.coverage && !entry.ofPullRequest ? entry.branch : QString(),
            entry.commit, !entry.problems.isEmpty()};
}

template <typename Record>
void interpretStatuses(Record &record, const Vocabulary &vocabulary)
{
    const auto interpret = [&](Status &status) { status.outcome = vocabulary.outcomeOf(status.raw); };
    if constexpr (std::is_same_v<Record, PullRequest>)
        std::ranges::for_each(record.inspection.checks, interpret, &Check::status);
    if constexpr (std::is_same_v<Record, BranchChecks>)
        std::ranges::for_each(record.checks, interpret, &Check::status);
    if constexpr (std::is_same_v<Record, CheckSurvey>) {
        for (auto &[id, commit] : record.commits)
            std::ranges::for_each(commit.checks, interpret, &Check::status);
    }
    if constexpr (std::is_same_v<Record, Deployment>) {
        if (record.status)
            interpret(*record.status);
    }
}

/// What other services write about a check or a deployment can quote a log, and so does a notice.
template <typename Record>
Record masked(Record record)
{
    const auto mask = [](QString &text) { text = withoutSecrets(text); };
    if constexpr (std::is_same_v<Record, PullRequest>)
        std::ranges::for_each(record.inspection.checks, mask, &Check::description);
    if constexpr (std::is_same_v<Record, BranchChecks>)
        std::ranges::for_each(record.checks, mask, &Check::description);
    if constexpr (std::is_same_v<Record, CheckSurvey>) {
        for (auto &[id, commit] : record.commits) {
            std::ranges::for_each(commit.checks, mask, &Check::description);
            std::ranges::for_each(commit.gaps, mask, &Gap::detail);
        }
        for (auto &[name, branch] : record.branches)
            std::ranges::for_each(branch.gaps, mask, &Gap::detail);
    }
    if constexpr (std::is_same_v<Record, Deployment>)
        mask(record.description);
    if constexpr (std::is_same_v<Record, NoticeLedger>) {
        std::ranges::for_each(record.history, mask, &Notice::title);
        std::ranges::for_each(record.history, mask, &Notice::body);
    }
    return record;
}

/// A record that cannot be decoded is a damaged store, like any other.
template <typename Record>
Record decodedRecord(const QByteArray &stored)
{
    const QByteArray cbor = qUncompress(stored);
    try {
        return nlohmann::json::from_cbor(cbor.begin(), cbor.end()).get<Record>();
    } catch (const nlohmann::json::exception &exception) {
        throw SQLite::Exception(exception.what(), SQLITE_CORRUPT);
    }
}

/// Absent if it cannot be decoded.
template <size_t Kind = 0>
std::optional<RecordColumns> columnsOfStored(size_t kind, const QByteArray &stored)
{
    if constexpr (Kind == std::variant_size_v<AnyRecord>) {
        return RecordColumns();
    } else {
        try {
            return kind == Kind ? columnsOf(decodedRecord<std::variant_alternative_t<Kind, AnyRecord>>(stored))
                                : columnsOfStored<Kind + 1>(kind, stored);
        } catch (const SQLite::Exception &) {
            return std::nullopt;
        }
    }
}

template <typename Record>
bool replaceRecords(SqlConnection &sql, ProjectId project, const std::vector<Record> &records)
{
    Query replace(sql, R"(
        INSERT OR REPLACE INTO records (project, kind, key, value, time, subject, commit_id, pending)
        SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8
        WHERE NOT EXISTS (SELECT 1 FROM records WHERE project = ?1 AND kind = ?2 AND key = ?3 AND value = ?4))");
    int changes = 0;
    for (const Record &record : records) {
        const auto [key, time, subject, commit, isPending] = columnsOf(record);
        const std::vector<quint8> cbor = nlohmann::json::to_cbor(masked(record));
        changes += replace.run(project, kindOf<Record>(), key, qCompress(cbor.data(), std::ssize(cbor)), time, subject,
                               commit, isPending);
    }
    return changes > 0;
}

template <typename Record>
bool saveAgain(SqlConnection &sql, ProjectId project)
{
    std::vector<Record> records;
    Query rows(sql, "SELECT value FROM records WHERE project = ? AND kind = ?");
    for (rows.with(project, kindOf<Record>()); rows.nextRow();) {
        if (const QByteArray stored = rows.bytes(); columnsOfStored(kindOf<Record>(), stored)) {
            auto record = decodedRecord<Record>(stored);
            if (nlohmann::json(masked(record)) != nlohmann::json(record))
                records.push_back(std::move(record));
        }
    }
    return replaceRecords(sql, project, records);
}

std::string recordConditions(const RecordQuery &query)
{
    // Left to itself, SQLite takes `records_by_time` for the sake of ORDER BY.
    const std::string index = query.key ? "sqlite_autoindex_records_1"
        : query.revisedAfter            ? "records_by_revision"
        : query.commit                  ? "records_by_commit"
        : query.isPending               ? "records_pending"
        : query.subject                 ? "records_by_subject"
                                        : "records_by_time";
    return "FROM records INDEXED BY " + index + " WHERE project = ?1 AND kind = ?2 AND time >= ?3 AND time < ?4"
        + (query.key ? " AND key = ?5" : "") + (query.subject ? " AND subject = ?6" : "")
        + (query.commit ? " AND commit_id = ?7" : "") + (query.isPending ? " AND pending" : "")
        + (query.revisedAfter ? " AND revision > ?8" : " AND ?8 IS NULL");
}

Done forEachStoredRecord(Database &database, ProjectId project, size_t kind, const RecordQuery &query,
                         const std::function<bool(const QByteArray &)> &use)
{
    return database.read([&](SqlConnection &sql) {
        const auto ask = [&](Query &statement) -> Query & {
            return statement.with(project, kind, query.time.from, query.time.to, query.key, query.subject, query.commit,
                                  query.revisedAfter);
        };
        size_t left = query.limit;
        if (query.sample != SIZE_MAX) {
            Query count(sql, "SELECT count(*) " + recordConditions(query));
            ask(count).nextRow();
            left = std::min(left, size_t(count.integer()));
        }
        const size_t stride = query.sample == SIZE_MAX ? 1 : left / query.sample + 1;
        Query rows(sql, "SELECT revision " + recordConditions(query) + " ORDER BY time DESC, revision DESC");
        Query value(sql, "SELECT value FROM records WHERE revision = ?");
        for (ask(rows); left > 0 && rows.nextRow();) {
            if (--left % stride == 0 && value.with(rows.integer()).nextRow() && !use(value.bytes()))
                break;
        }
    });
}

} // namespace

QString pullSubject(const QString &fork, const QString &branch)
{
    return fork.toLower() + u':' + branch;
}

QString coverageKey(CoverageSource source, const QString &commit)
{
    return coverageSourceKey(source) + u'/' + commit;
}

template <typename Record>
Done forEachRecord(Database &database, const Project &project, const RecordQuery &query,
                   const std::function<bool(Record)> &use)
{
    const Vocabulary &vocabulary = database.vocabularyOf(project.provider);
    return forEachStoredRecord(database, project.id, kindOf<Record>(), query, [&](const QByteArray &stored) {
        auto record = decodedRecord<Record>(stored);
        interpretStatuses(record, vocabulary);
        return use(std::move(record));
    });
}

Result<QStringList> environments(Database &database, ProjectId project)
{
    return database.read([&](SqlConnection &sql) {
        Query rows(sql, "SELECT DISTINCT subject FROM records WHERE project = ? AND kind = ?");
        QStringList names;
        for (rows.with(project, kindOf<Deployment>()); rows.nextRow();)
            names.append(rows.text());
        return names;
    });
}

Result<qint64> latestRecord(Database &database, ProjectId project)
{
    return database.read([&](SqlConnection &sql) {
        Query latest(sql, "SELECT max(revision) FROM records WHERE project = ?");
        latest.with(project).nextRow();
        return latest.integer();
    });
}

template <typename Record>
Result<bool> saveRecords(Database &database, ProjectId project, const std::vector<Record> &records)
{
    if (records.empty())
        return false;
    return database.write([&](SqlConnection &sql) { return replaceRecords<Record>(sql, project, records); });
}

Done editNoticeLedger(Database &database, ProjectId project, const std::function<void(NoticeLedger &)> &edit)
{
    return database.write([&](SqlConnection &sql) {
        Query stored(sql, "SELECT value FROM records WHERE project = ? AND kind = ? AND key = ''");
        std::vector ledger{stored.with(project, kindOf<NoticeLedger>()).nextRow()
                               ? decodedRecord<NoticeLedger>(stored.bytes())
                               : NoticeLedger()};
        stored.finish();
        edit(ledger.front());
        replaceRecords(sql, project, ledger);
    });
}

int dropUnreadableRecords(SqlConnection &sql)
{
    std::vector<qint64> unreadable;
    for (Query rows(sql, "SELECT revision, kind, value FROM records"); rows.nextRow();) {
        const qint64 revision = rows.integer();
        if (const auto kind = size_t(rows.integer()); !columnsOfStored(kind, rows.bytes()))
            unreadable.push_back(revision);
    }
    Query remove(sql, "DELETE FROM records WHERE revision = ?");
    for (const qint64 revision : unreadable)
        remove.run(revision);
    return int(unreadable.size());
}

bool maskRecords(SqlConnection &sql, ProjectId project)
{
    const std::array changed{saveAgain<PullRequest>(sql, project), saveAgain<BranchChecks>(sql, project),
                             saveAgain<Deployment>(sql, project), saveAgain<NoticeLedger>(sql, project)};
    return std::ranges::count(changed, true) > 0;
}

void reindexRecords(SqlConnection &sql)
{
    Query update(sql, "UPDATE records SET time = ?, subject = ?, commit_id = ?, pending = ? WHERE revision = ?");
    for (Query rows(sql, "SELECT revision, kind, value FROM records NOT INDEXED"); rows.nextRow();) {
        const qint64 revision = rows.integer();
        const auto kind = size_t(rows.integer());
        if (const std::optional<RecordColumns> columns = columnsOfStored(kind, rows.bytes()))
            update.run(columns->time, columns->subject, columns->commit, columns->isPending, revision);
    }
}

template Done forEachRecord(Database &, const Project &, const RecordQuery &,
                            const std::function<bool(CodeHostMarks)> &);
template Result<bool> saveRecords(Database &, ProjectId, const std::vector<CodeHostMarks> &);
template Done forEachRecord(Database &, const Project &, const RecordQuery &, const std::function<bool(PullRequest)> &);
template Result<bool> saveRecords(Database &, ProjectId, const std::vector<PullRequest> &);
template Done forEachRecord(Database &, const Project &, const RecordQuery &, const std::function<bool(Deployment)> &);
template Result<bool> saveRecords(Database &, ProjectId, const std::vector<Deployment> &);
template Done forEachRecord(Database &, const Project &, const RecordQuery &,
                            const std::function<bool(BranchChecks)> &);
template Result<bool> saveRecords(Database &, ProjectId, const std::vector<BranchChecks> &);
template Done forEachRecord(Database &, const Project &, const RecordQuery &,
                            const std::function<bool(CommitCoverage)> &);
template Result<bool> saveRecords(Database &, ProjectId, const std::vector<CommitCoverage> &);
template Done forEachRecord(Database &, const Project &, const RecordQuery &,
                            const std::function<bool(NoticeLedger)> &);
template Result<bool> saveRecords(Database &, ProjectId, const std::vector<NoticeLedger> &);

template Done forEachRecord(Database &, const Project &, const RecordQuery &,
                            const std::function<bool(TrackedIssues)> &);
template Result<bool> saveRecords(Database &, ProjectId, const std::vector<TrackedIssues> &);
template Done forEachRecord(Database &, const Project &, const RecordQuery &, const std::function<bool(CommitRange)> &);
template Result<bool> saveRecords(Database &, ProjectId, const std::vector<CommitRange> &);

template Done forEachRecord(Database &, const Project &, const RecordQuery &, const std::function<bool(CheckSurvey)> &);
template Result<bool> saveRecords(Database &, ProjectId, const std::vector<CheckSurvey> &);

} // namespace runboard::store
