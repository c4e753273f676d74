#pragma once

#include "models/sync/pass/syncpass.h"

namespace runboard {

/// Finds out which runs exist and which have changed, and stores them without their jobs.
class RunLister
{
public:
    enum class Reach : quint8 {
        /// What came since the last sync, and a few pages of what came before the first.
        Recent,
        All,
    };

    explicit RunLister(SyncPass &pass);

    /// The newest hundred. Returns whether they came.
    bool listLatest(const Call &call);
    /// The same, for a list that has been fetched.
    bool keepLatest(const Result<LatestRuns> &latest);
    /// The runs of the watched branches that no list has had yet.
    void listWatched(Reach reach, const Call &call);
    void listBranch(const QString &branch, Reach reach, const Call &call);
    /// The workflows, and older runs that are under way.
    [[nodiscard]] bool listCurrent(const Call &call);
    /// The runs that no list has had yet, back to `SyncMarks::wantedFrom`. Returns whether all came.
    bool listMissing(const Call &call);
    /// The same, and again all that can still change.
    void sweep(const Call &call);
    /// Asks one by one for runs that are stored as live and were in no list. Returns whether all were answered.
    bool settleUnlisted(const std::function<bool(const Run &)> &isWanted, const Call &call);

    bool save(const std::vector<Run> &runs);

private:
    void findUnusableWorkflows(const Call &call);

    /// Stores what comes of each span, and marks it as listed. Returns whether that was all.
    bool listSpans(const std::vector<RunSpan> &spans, const Call &call);

    SyncPass &m_pass;
    SyncMarks &m_marks;
};

} // namespace runboard
