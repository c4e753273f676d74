#pragma once

#include "models/domain/projects/commitlook.h"
#include "models/domain/projects/hosts.h"
#include "models/domain/projects/syncstatus.h"
#include "models/store/datadirectory.h"
#include "models/sync/pass/syncpass.h"

namespace runboard {

class Network;

/// What syncing needs from the program. It can be copied to any thread.
struct SyncEnvironment
{
    DataDirectory directory;
    Network &network;
    SyncAdvisor advisor;
    Clock clock = systemTime;
};

/// Syncs with one token. Its calls wait for the network and the disk, so they belong on a worker thread.
class ProjectSync
{
public:
    ProjectSync(SyncEnvironment environment, Token token, std::stop_token stop, SyncObserver observer = {});

    /// For the coverage service at `server`, and no other.
    void setCoverageToken(const QUrl &server, const Token &token) { m_coverageToken = {server, token}; }

    /// Checks that the project exists and stores it, under its current name.
    /// `workflows` limits it to those with these names or files.
    [[nodiscard]] Result<Project> add(const Project &located, const QStringList &workflows = {}) const;
    /// Where an owner's projects are, for `add()`. It fails if there are none.
    [[nodiscard]] Result<std::vector<Project>> projectsOf(const Project &owner) const;
    /// The next turn of a round, whose report it brings up to date. A `Scheduler` says when.
    void takeTurn(ProjectId id, SyncRound &round) const;
    /// A whole round, for a project that shares its quota with no other.
    [[nodiscard]] SyncReport sync(ProjectId id, const SyncRequest &request) const;
    /// Everything about one run, because the user has opened it.
    [[nodiscard]] SyncReport fetchRun(ProjectId id, const RunId &run, bool withArtifacts) const;

    /// At one commit, whatever else has been synced. `report` tells of its problems and its cost.
    [[nodiscard]] Result<CommitLook> look(ProjectId id, const ChangeAddress &address, SyncReport &report) const;
    /// Runs `request(SyncPass &, const Call &)`, which returns a Result, for something that the user has asked for.
    template <typename ServiceCall>
    [[nodiscard]] auto perform(ProjectId id, ServiceCall request) const
    {
        std::optional<std::invoke_result_t<ServiceCall, SyncPass &, const Call &>> result;
        SyncRound round;
        withPass(id, round, [&](SyncPass &pass) { result = request(pass, Call{m_stop}); });
        return result ? std::move(*result) : failure(round.report.problems.front());
    }

private:
    void withPass(ProjectId id, SyncRound &round, const std::function<void(SyncPass &)> &work) const;
    /// Returns whether the project is still there to be synced.
    bool describe(SyncPass &pass) const;

    SyncEnvironment m_environment;
    Token m_token;
    std::pair<QUrl, Token> m_coverageToken;
    std::stop_token m_stop;
    SyncObserver m_observer;
};

} // namespace runboard
