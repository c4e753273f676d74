#pragma once

#include "models/index/engine/indexedproject.h"

namespace runboard::indexing {

/// Some of a project's runs, as the index finds them.
struct RunSelection
{
    QStringList workflowIds;
    /// As `Run::branchLabel()` gives it.
    std::optional<QString> label;
    TimeRange created{Time::min(), Time::max()};
    /// Only these rows. Spans are of no use then.
    std::optional<std::vector<qint64>> rows;

    RunSelection ofWorkflow(const QString &id) const;
    RunSelection within(TimeRange range) const;

    /// "FROM runs WHERE …", to be continued with "AND". With no `index`, it takes the one that suits.
    std::string clauses(IndexedProject &project, const char *index = nullptr) const;
    /// Without `rows`. It also fits the table of failures.
    std::string conditions(IndexedProject &project) const;
};

/// All runs of the workflows that the project follows.
RunSelection followedRuns(IndexedProject &project);
/// Whatever their workflows. Those that the index does not have are left out.
RunSelection selectionOf(IndexedProject &project, const std::vector<RunId> &ids);

struct RunRow
{
    qint64 id = 0;
    RunId run;
    Time created;
};

inline constexpr auto newestFirst = "created DESC, number DESC, remote_id";

struct RowQuery
{
    /// SQL over the columns of `runs`.
    std::string condition = "true";
    size_t limit = SIZE_MAX;
    std::string order = newestFirst;
    const char *index = nullptr;
};

std::vector<RunRow> rowsOf(IndexedProject &project, const RunSelection &selection, const RowQuery &query = {});
std::vector<RunId> idsOf(std::span<const RunRow> rows);
std::vector<RunId> idsOf(std::span<const Run> runs);

/// "1, 2, 3".
template <typename Numbers>
std::string sqlList(const Numbers &numbers)
{
    std::string list;
    for (const auto number : numbers)
        list.append(list.empty() ? "" : ", ").append(std::to_string(qint64(number)));
    return list;
}

/// An SQL expression for the text, safe whatever it holds.
std::string sqlText(const QString &text);
/// The condition that a column holds an outcome of this sort.
std::string sqlOutcomes(const std::string &column, bool (*matches)(Outcome));

} // namespace runboard::indexing
