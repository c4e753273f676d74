#pragma once

#include "models/domain/codehost/coverage.h"
#include "models/domain/projects/project.h"
#include "models/store/database.h"
#include "models/store/sqlconnection.h"

#include "models/domain/codehost/pullrequest.h"
#include "models/domain/projects/notice.h"
#include <functional>

/// Pull requests, deployments, coverage totals, marks and notices are only ever read whole, so each is one compressed
/// record.
namespace runboard::store {

/// Which records of one type to read. What is absent does not filter.
struct RecordQuery
{
    /// A pull request's number, a deployment's id, a tip's commit, or a `coverageKey()`.
    std::optional<QString> key;
    /// A `pullSubject()`, a deployment's environment, a tip's branch, or the branch that a commit's figure is of.
    std::optional<QString> subject;
    std::optional<QString> commit;
    /// When a pull request was updated, and when any other record's subject came about.
    TimeRange time{Time::min(), Time::max()};
    /// Only pull requests that are open or lack their checks, or coverage that has a problem.
    bool isPending = false;
    std::optional<qint64> revisedAfter;
    size_t limit = SIZE_MAX;
    /// If more than this many match, only so many are read, evenly spread and with the oldest among them.
    size_t sample = SIZE_MAX;
};

QString pullSubject(const QString &fork, const QString &branch);
QString coverageKey(CoverageSource source, const QString &commit);

/// As `RecordQuery::key` takes it. Empty for a type of which a project has only one.
inline QString keyOfRecord(const PullRequest &pull)
{
    return QString::number(pull.number);
}
inline QString keyOfRecord(const Deployment &deployment)
{
    return deployment.id;
}
inline QString keyOfRecord(const BranchChecks &tip)
{
    return tip.commit;
}
inline QString keyOfRecord(const CommitCoverage &entry)
{
    return coverageKey(entry.source, entry.commit);
}
inline QString keyOfRecord(const CommitRange &range)
{
    return range.base + QStringLiteral("..") + range.head;
}

QString keyOfRecord(const auto & /*record*/)
{
    return {};
}

/// Newest first, for as long as `use` returns true.
template <typename Record>
[[nodiscard]] Done forEachRecord(Database &database, const Project &project, const RecordQuery &query,
                                 const std::function<bool(Record)> &use);

template <typename Record>
[[nodiscard]] Result<std::vector<Record>> records(Database &database, const Project &project,
                                                  const RecordQuery &query = {})
{
    std::vector<Record> found;
    const auto keep = [&](Record record) {
        found.push_back(std::move(record));
        return true;
    };
    return forEachRecord<Record>(database, project, query, keep).map([&] { return std::move(found); });
}

/// The newest that matches.
template <typename Record>
[[nodiscard]] Result<std::optional<Record>> record(Database &database, const Project &project, RecordQuery query = {})
{
    query.limit = 1;
    return records<Record>(database, project, query).map([](std::vector<Record> found) {
        return found.empty() ? std::nullopt : std::optional(std::move(found.front()));
    });
}

/// Those that have had a deployment.
[[nodiscard]] Result<QStringList> environments(Database &database, ProjectId project);
/// The revision of the record that was written last.
[[nodiscard]] Result<qint64> latestRecord(Database &database, ProjectId project);

/// Adds or replaces them, and returns whether anything was new.
template <typename Record>
[[nodiscard]] Result<bool> saveRecords(Database &database, ProjectId project, const std::vector<Record> &records);

/// In one transaction, as the window and `runboard watch` may both be at it.
[[nodiscard]] Done editNoticeLedger(Database &database, ProjectId project,
                                    const std::function<void(NoticeLedger &)> &edit);

/// Deletes the records that cannot be decoded, in a store that is being salvaged. Returns how many.
int dropUnreadableRecords(SqlConnection &sql);
/// Masks the secrets in the stored ones, and returns whether there were any.
bool maskRecords(SqlConnection &sql, ProjectId project);

/// Fills in the columns that a `RecordQuery` goes by.
void reindexRecords(SqlConnection &sql);

} // namespace runboard::store
