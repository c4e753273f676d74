#pragma once

#include "models/store/runreader.h"
#include "models/sync/pass/syncpass.h"

#include <set>

namespace runboard {

/// On a small quota, the jobs of a run whose annotations are fetched before anybody opens it.
inline constexpr int frugalJobsUnasked = 2;

/// Fetches and stores the jobs and annotations of stored runs.
class DetailFetcher
{
public:
    explicit DetailFetcher(SyncPass &pass);

    /// Newest first: the runs that lack something, or may have changed, and were not asked for in this round yet.
    std::vector<Run> due(const RunQuery &query = {.subset = RunQuery::Subset::Unfinished});

    void fetch(std::vector<Run> runs, const Call &call);
    /// Of those among these stored runs that lack something, each once.
    void fetchWhatIsDue(std::span<const Run> runs, const Call &call);
    /// For a small quota: all jobs first, then the annotations of at most `jobLimit` jobs a run.
    void fetchSparingly(std::vector<Run> runs, int jobLimit, const Call &call);

private:
    /// Returns whether the server answered any of the requests.
    bool fetchJobs(std::span<Run> runs, const Call &call);
    void fetchAnnotations(std::span<Run> runs, std::optional<int> jobLimit, const Call &call);
    FetchState fetchStateOf(const Run &run) const;

    SyncPass &m_pass;
    RunReader m_reader;
};

} // namespace runboard
