#pragma once

#include "models/domain/projects/filter.h"
#include "models/index/engine/indexedproject.h"

#include <set>

namespace runboard::indexing {

/// Returns when the merged ones among them were merged.
std::set<Time> copyPulls(IndexedProject &project, const store::RecordQuery &revised);

/// Pull requests without their checks and coverage. `rest` is SQL that continues "WHERE project = … AND".
std::vector<PullRequest> listedPulls(IndexedProject &project, const std::string &rest);
std::optional<PullRequest> listedPull(IndexedProject &project, qint64 number);
int countPulls(IndexedProject &project, const std::string &condition);

inline constexpr auto openPullsFirst = " ORDER BY open DESC, updated DESC, number DESC";

/// The condition that a pull request is in view: open, or closed in the period, or among the latest closed.
std::string pullIsInView(IndexedProject &project, const Filter &filter);

/// Newest first, without jobs.
std::vector<Run> runsOfPull(IndexedProject &project, const PullRequest &pull);

/// Finds the pull request of a run whose service does not name it.
class PullFinder
{
public:
    explicit PullFinder(IndexedProject &project)
        : m_project(project)
    {
    }

    std::optional<qint64> pullOf(const Run &run);

private:
    IndexedProject &m_project;
    QHash<QString, std::vector<PullRequest>> m_bySubject;
};

} // namespace runboard::indexing
