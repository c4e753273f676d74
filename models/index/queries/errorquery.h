#pragma once

#include "models/analysis/history/errorgroups.h"
#include "models/analysis/overview/scope.h"
#include "models/domain/projects/syncstatus.h"
#include "models/index/engine/runselection.h"

#include <unordered_map>

namespace runboard::indexing {

/// Counts the errors of one project after another, and then describes those that are listed.
class ErrorListBuilder
{
public:
    ErrorListBuilder(ErrorChoice choice, TimeRange range);

    /// The runs of `selection` are digested.
    void count(IndexedProject &project, const RunSelection &selection);
    /// Once all are counted.
    void rank();
    void describe(IndexedProject &project, const RunSelection &selection);
    ErrorList finish(const std::vector<Project> &all) &&;

private:
    struct Count
    {
        Occurrences seen;

        std::array<int, 28> spread{};
        /// An occurrence counts half as much for every four days of its age.
        double weight = 0;
    };

    struct Listed
    {
        qint64 key = 0;
        std::optional<Time> exampleTime;
        std::set<ProjectId> projects;
        QString exampleWorkflow;
    };

    ErrorChoice m_choice;
    ErrorList m_list;
    std::unordered_map<qint64, Count> m_counts;
    /// One for each of `m_list.groups`.
    std::vector<Listed> m_listed;
};

RunSelection errorSelection(IndexedProject &project, const Scope &scope, const ErrorChoice &choice);

std::vector<ErrorOccurrence> occurrencesOf(IndexedProject &project, const RunSelection &selection,
                                           const ErrorChoice &choice);
/// It does not wait for old runs to be indexed.
ErrorHistory historyOf(IndexedProject &project, const QString &key);

/// The most pressing first: each workflow's latest on a watched branch, then by age, watched runs a week ahead.
UnreadLogs unreadLogsOf(IndexedProject &project, Time since, size_t most);

} // namespace runboard::indexing
