#pragma once

#include "models/sync/syncpass.h"

#include <set>

namespace runboard {

/// Finds out which runs exist and which have changed, and stores them without their jobs.
class RunLister
{
public:
    explicit RunLister(SyncPass &pass);

    /// The newest hundred. Returns whether they came.
    bool listLatest(const Call &call);
    /// The workflows, and older runs that are under way.
    void listCurrent(const Call &call);
    /// Lists again all that can still change, then whatever is missing back to `since`.
    void sweep(Time since, const Call &call);
    /// Asks one by one for runs that are stored as live and were in no list.
    void settleUnlisted(const Call &call);

private:
    bool save(const std::vector<Run> &runs);
    /// Returns how many ranges came, counting from the first up to a failure.
    size_t listRanges(const std::vector<TimeRange> &ranges, Time since, const Call &call);

    SyncPass &m_pass;
    std::set<RunId> m_listed;
    /// Every run created after this was among the latest.
    Time m_coveredAfter = Time::min();
};

} // namespace runboard
