#pragma once

#include "models/providers/common/provider.h"
#include "models/providers/github/githubapi.h"

#include <deque>

namespace runboard {

/// Fetches annotations the cheapest way that works: many runs in one GraphQL query, else job by job over REST.
class GitHubAnnotations
{
public:
    GitHubAnnotations(const GitHubApi &api, SyncHints &hints);

    std::vector<RunAnnotations> fetch(std::span<const Run> runs, std::optional<int> jobLimit, const Call &call);

private:
    /// The part of a run's check suite that is still to be read.
    struct SuiteCursor
    {
        size_t run = 0;
        QString nodeId;
        QString after;
        int jobsLeft = 0;
        /// How many of them the next query asks for.
        int pageSize = 0;
    };
    using Batch = std::vector<SuiteCursor>;

    void fetchByGraphQl(std::span<const Run> runs, std::vector<RunAnnotations> &found, const Call &call);
    static Batch takeBatch(std::deque<SuiteCursor> &pending, int mostJobs);
    Result<std::vector<github::SuitePage>> query(const Batch &batch, const Call &call,
                                                 BatchSize::Duration *taken) const;
    Done fetchByRest(const Run &run, std::optional<int> jobLimit, RunAnnotations &found, const Call &call) const;

    const GitHubApi &m_api;
    SyncHints &m_hints;
};

} // namespace runboard
