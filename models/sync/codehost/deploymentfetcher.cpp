#include "models/sync/codehost/deploymentfetcher.h"

#include "models/domain/base/text.h"

#include <QSet>

namespace runboard {
namespace {

constexpr size_t mostWatchedDeployments = 3;

void fetchDeploymentStates(CodeHostPass &pass, const std::vector<Deployment> &deployments, const Call &call)
{
    if (deployments.empty() || !pass.mayAsk("deployment states"))
        return;
    std::vector<Deployment> known;
    for (const Result<Deployment> &reply : pass.codeHost.withStates(deployments, pass.oneByOneLimit, call)) {
        auto deployment = pass.attempt("deployment states", Tr::tr("the state of deployments"), [&] { return reply; });
        if (!deployment)
            continue;
        // Once its earlier states have expired, only "inactive" or none is left.
        const auto stored = pass.data.deployments.find(deployment->id);
        const bool saysNothing = deployment->outcome() == Outcome::Skipped || deployment->outcome() == Outcome::Queued;
        if (saysNothing && stored != pass.data.deployments.end() && isDecided(stored->second.outcome())) {
            const Time updated = deployment->updated;
            deployment = stored->second;
            deployment->updated = updated;
        }
        known.push_back(std::move(*deployment));
    }
    pass.save(known);
}

} // namespace

void syncDeployments(CodeHostPass &pass, const Call &call)
{
    const auto listed =
        pass.attempt("deployments", Tr::tr("the deployments"), [&] { return pass.codeHost.deployments(call); });
    if (!listed)
        return;
    std::vector<Deployment> fresh;
    std::vector<Deployment> due;
    QSet<QString> environments;
    for (size_t latestOfEach = 0; const Deployment &deployment : *listed) {
        const bool isLatest = !environments.contains(deployment.environment);
        environments.insert(deployment.environment);
        const auto before = pass.data.deployments.find(deployment.id);
        if (before == pass.data.deployments.end())
            fresh.push_back(deployment);
        else if (before->second.status && before->second.updated == deployment.updated)
            continue;
        // Where only a few can be asked about, each environment's latest comes first.
        due.insert(isLatest ? due.begin() + qsizetype(latestOfEach++) : due.end(), deployment);
    }
    pass.save(fresh);
    fetchDeploymentStates(pass, due, call);

    std::vector<Deployment> underway;
    for (const Deployment &deployment : *listed) {
        const auto stored = pass.data.deployments.find(deployment.id);
        const Outcome outcome = stored == pass.data.deployments.end() ? Outcome::Unknown : stored->second.outcome();
        if ((isUnderway(outcome) || outcome == Outcome::Waiting) && pass.pass.now - deployment.updated < 24h
            && underway.size() < mostWatchedDeployments && !pass.pass.isAnonymous)
            underway.push_back(deployment);
    }
    fetchDeploymentStates(pass, underway, call);
}

} // namespace runboard
