#include "models/index/engine/pulltable.h"

#include "models/analysis/pulls/pullmembership.h"
#include "models/index/engine/runs.h"

namespace runboard::indexing {

std::set<Time> copyPulls(IndexedProject &project, const store::RecordQuery &revised)
{
    std::set<Time> merges;
    Query save(project.sql(), "INSERT OR REPLACE INTO pulls VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
    // In slices, as an error of the index must not be raised inside a transaction of the store, which would be blamed.
    for (store::RecordQuery slice = revised;;) {
        slice.limit = 500;
        std::vector<PullRequest> pulls = project.records<PullRequest>(slice);
        const bool hasMore = pulls.size() == slice.limit;
        if (hasMore) {
            slice.limit = SIZE_MAX;
            slice.time.from = pulls.back().updated;
            pulls = project.records<PullRequest>(slice);
            slice.time = {Time::min(), slice.time.from};
        }
        for (const PullRequest &pull : pulls) {
            save.run(project.id(), pull.number, pull.isOpen(), pull.isInspected(), pull.updated,
                     store::pullSubject(pull.fork, pull.branch), pull.branchLabel(), pull.baseBranch, pull.head,
                     pull.mergeCommit, pull.author, project.packed(pull),
                     pull.state == PullRequest::State::Merged ? pull.closed : std::nullopt);
            if (pull.state == PullRequest::State::Merged)
                merges.insert(pull.closed.value_or(pull.updated));
        }
        if (!hasMore)
            return merges;
    }
}

std::vector<PullRequest> listedPulls(IndexedProject &project, const std::string &rest)
{
    std::vector<PullRequest> pulls;
    Query rows(project.sql(), "SELECT value FROM pulls WHERE project = ? AND " + rest);
    for (rows.with(project.id()); rows.nextRow();)
        pulls.push_back(project.unpacked<PullRequest>(rows.bytes()));
    return pulls;
}

std::optional<PullRequest> listedPull(IndexedProject &project, qint64 number)
{
    std::vector<PullRequest> found = listedPulls(project, "number = " + std::to_string(number));
    return found.empty() ? std::nullopt : std::optional(std::move(found.front()));
}

int countPulls(IndexedProject &project, const std::string &condition)
{
    Query row(project.sql(), "SELECT count(*) FROM pulls WHERE project = ? AND " + condition);
    row.with(project.id()).nextRow();
    return int(row.integer());
}

std::string pullIsInView(IndexedProject &project, const Filter &filter)
{
    constexpr int latestClosedPulls = 50;
    std::string condition = "true";
    if (!filter.branch.isEmpty())
        condition += " AND " + sqlText(filter.branch) + " IN (base_branch, label)";
    if (filter.pullRequest)
        condition += " AND number = " + std::to_string(*filter.pullRequest);
    if (filter.runNumber) {
        std::vector<qint64> numbers;
        const std::vector<RunId> ids =
            idsOf(rowsOf(project, followedRuns(project), {"number = " + std::to_string(*filter.runNumber)}));
        for (const Run &run : completed(project, must(project.storedRuns().runsWith(ids)))) {
            for (const PullRequest &pull : listedPulls(project,
                                                       "(head = " + sqlText(run.commit) + " OR number = "
                                                           + std::to_string(run.pullRequest.value_or(-1)) + ')')) {
                if (belongsTo(run, pull))
                    numbers.push_back(pull.number);
            }
        }
        condition += " AND number IN (" + sqlList(numbers) + ')';
    }
    if (!filter.since)
        return condition;
    const std::vector<PullRequest> last = listedPulls(project,
                                                      "open = 0 AND " + condition + openPullsFirst + " LIMIT 1 OFFSET "
                                                          + std::to_string(latestClosedPulls - 1));
    if (last.empty())
        return condition;
    const auto [updated, number] = last.front().updated < *filter.since
        ? std::pair(last.front().updated, last.front().number)
        : std::pair(*filter.since, qint64(0));
    return condition + " AND (open, updated, number) >= (0, " + sqlList(std::array{epochSeconds(updated), number})
        + ')';
}

std::vector<Run> runsOfPull(IndexedProject &project, const PullRequest &pull)
{
    RunSelection fromItsBranch = followedRuns(project).within(lifeOf(pull));
    fromItsBranch.label = pull.branchLabel();
    const RowQuery unnamed{.condition = "pull IS NULL AND trigger = " + std::to_string(int(Trigger::PullRequest)),
                           .index = "runs_by_label"};

    std::vector<Run> runs = must(project.storedRuns().runsWith(idsOf(rowsOf(project, fromItsBranch, unnamed))));
    std::ranges::move(must(project.storedRuns().runs({.pullRequest = pull.number})), std::back_inserter(runs));
    constexpr size_t earlierRunsOfAPush = 30;
    if (pull.isPush() && !pull.branch.isEmpty())
        std::ranges::move(must(project.storedRuns().runs({.branch = pull.branch, .limit = earlierRunsOfAPush})),
                          std::back_inserter(runs));
    if (!pull.head.isEmpty())
        std::ranges::move(must(project.storedRuns().runs({.commit = pull.head})), std::back_inserter(runs));
    std::ranges::sort(runs, std::greater(),
                      [](const Run &run) { return std::tie(run.created, run.number, run.id.value); });
    runs.erase(std::ranges::unique(runs, {}, &Run::id).begin(), runs.end());

    runs = completed(project, std::move(runs));
    std::erase_if(runs,
                  [&](const Run &run) { return !project.project().follows(run.workflowId) || !belongsTo(run, pull); });
    return runs;
}

std::optional<qint64> PullFinder::pullOf(const Run &run)
{
    if (run.pullRequest || run.trigger != Trigger::PullRequest)
        return run.pullRequest;
    const QString subject = store::pullSubject(run.fork, run.branch);
    if (!m_bySubject.contains(subject))
        m_bySubject.insert(subject, listedPulls(m_project, "subject = " + sqlText(subject)));
    if (const std::optional<qint64> number = pullOpenAt(run, m_bySubject[subject]))
        return number;
    // The fork may have been renamed or deleted since. Unary + stops SQLite from choosing the primary key for ORDER BY.
    const std::vector<PullRequest> atHead =
        listedPulls(m_project, "head = " + sqlText(run.commit) + " ORDER BY +number DESC");
    return atHead.empty() ? std::nullopt : std::optional(atHead.front().number);
}

} // namespace runboard::indexing
