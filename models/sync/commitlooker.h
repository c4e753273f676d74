#pragma once

#include "models/domain/projects/commitlook.h"
#include "models/sync/detailfetcher.h"
#include "models/sync/runlister.h"
#include <future>

namespace runboard {

/// Fetches what the judge needs of one commit, and no history: its runs, their failed logs, and the runs of its base
/// that they are held against. Requests that do not depend on each other go out together.
class CommitLooker
{
public:
    CommitLooker(SyncPass &pass, const std::stop_token &stop);

    /// It fails if the commit's runs could not be listed. Lesser problems are in the pass's report.
    [[nodiscard]] Result<CommitLook> look(const ChangeAddress &address) &&;

private:
    using CommitRuns = Result<std::optional<std::vector<Run>>>;

    template <typename Fetch>
    static auto meanwhile(Fetch fetch)
    {
        return std::async(std::launch::async, std::move(fetch));
    }
    std::future<CommitRuns> askForRuns(const QString &commit);
    Result<std::optional<PullRequest>> findPull(const ChangeAddress &address);
    /// These return what stores the reply, once the runs are stored.
    std::function<void()> askForChecks();
    std::function<void()> askForRules(const QString &branch);

    std::vector<Run> stored(const RunQuery &query);
    std::vector<Run> ownRuns();
    void fetchOwnRuns();
    void fetchFailures();
    std::vector<Run> baseRunsFor(const Run &run);

    SyncPass &m_pass;
    RunLister m_lister;
    DetailFetcher m_details;
    std::atomic<int> m_cost = 0;
    Call m_call;
    CommitLook m_look;
};

} // namespace runboard
