#pragma once

#include "models/sync/codehost/codehostpass.h"

namespace runboard {

/// Gives a pull request that has just been listed what no list tells. `checkedAt` is when it was listed before.
void carryOver(const PullRequest &stored, Time checkedAt, PullRequest &listed);
/// `runs` are the stored ones of its head, whose jobs it leaves out.
void takeInspection(Inspection found, std::span<const Run> runs, const Project &project, PullRequest &pull);

/// Keeps pull requests and their checks up to date. Details are asked for only after a list has shown a change.
class PullFetcher
{
public:
    explicit PullFetcher(CodeHostPass &pass);

    void sync(const Call &call);
    /// One, because the user has opened it.
    void inspectOne(qint64 number, const Call &call);

private:
    void list(const Call &call);
    /// The open ones first, each by when they were updated.
    std::vector<PullRequest> stored() const;
    std::vector<Run> runsAt(const QString &commit) const;
    /// Those whose stamp has changed and then those whose version has, with the new ones.
    std::vector<PullRequest> outdated() const;
    /// Returns the open ones of which the server did not yet know whether they conflict.
    std::vector<PullRequest> inspect(const std::vector<PullRequest> &pulls, const Call &call);
    bool hasChecks(Check::Kind kind) const;
    void watchTip(bool withApps, const Call &call);
    void watchOutsideChecks(const Call &call);
    void watchComments(const Call &call);

    CodeHostPass &m_pass;
    CodeHostData &m_data;
};

} // namespace runboard
