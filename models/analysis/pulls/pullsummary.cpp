#include "models/analysis/pulls/pullsummary.h"

#include "models/domain/base/text.h"

namespace runboard {

std::optional<Outcome> PullSummary::outcome() const
{
    if (checks.empty())
        return std::nullopt;
    const Outcome worst = std::ranges::min(checks, {}, &PullCheck::outcome).outcome();
    if (worst != Outcome::Passed && worst != Outcome::Allowed)
        return worst;
    return ruling.outcome() == Outcome::Passed ? worst : ruling.outcome();
}

int PullSummary::count(Blame blame) const
{
    return int(std::ranges::count(checks, blame, &PullCheck::blame));
}

int PullSummary::count(Outcome outcome) const
{
    return int(std::ranges::count(checks, outcome, &PullCheck::outcome));
}

bool PullSummary::onlyInherits() const
{
    return count(Blame::Inherited) > 0
        && count(Blame::Inherited) == std::ranges::count_if(checks, isFailure, &PullCheck::outcome);
}

bool PullSummary::isProbably(Blame blame) const
{
    return std::ranges::any_of(
        checks, [blame](const PullCheck &check) { return check.blame() == blame && check.isProbable(); });
}

const RunListItem *PullSummary::queueResult() const
{
    const RunListItem *worst = nullptr;
    if (pull.isOpen()) {
        for (const RunListItem &run : queueRuns) {
            const bool isCurrent = run.run.commit == queueRuns.front().run.commit
                && (runs.empty() || run.run.created >= runs.front().run.created);
            if (isCurrent && (!worst || run.outcome < worst->outcome))
                worst = &run;
        }
    }
    return worst;
}

std::vector<std::pair<Action, Link>> PullSummary::flakyReruns(const Abilities &abilities) const
{
    std::vector<std::pair<Action, Link>> reruns;
    for (const RunListItem &run : runs) {
        std::vector<const PullCheck *> flaky;
        bool failsOtherwise = false;
        for (const PullCheck &each : checks) {
            if (each.link && each.link->run == run.run.id && each.blame() == Blame::Flaky)
                flaky.push_back(&each);
            else if (each.blame() && each.check.run == run.run.id)
                failsOtherwise = true;
        }
        if (flaky.empty() || (run.run.live && !abilities.rerunsJobsAtAnyTime))
            continue;
        if (!failsOtherwise && !run.run.live) {
            reruns.emplace_back(Action::RerunFailed, Link{run.run.id});
            continue;
        }
        flaky.resize(abilities.rerunsJobsAtAnyTime ? flaky.size() : 1);
        for (const PullCheck *check : flaky)
            reruns.emplace_back(Action::RerunJob, Link{run.run.id, check->listedAs});
    }
    return reruns;
}

std::vector<std::pair<Action, Link>> PullSummary::failedReruns(const Abilities &abilities) const
{
    const Action action = abilities.actions.contains(Action::RerunFailed) ? Action::RerunFailed : Action::Rerun;
    std::vector<std::pair<Action, Link>> reruns;
    for (const RunListItem &run : runs) {
        if (std::ranges::any_of(checks, [&](const PullCheck &each) {
                return isFailure(each.outcome()) && each.check.run == run.run.id;
            }))
            reruns.emplace_back(action, Link{run.run.id});
    }
    return reruns;
}

bool PullSummary::isHeldUp() const
{

    const Inspection::Review review = pull.inspection.review;
    return ruling.outcome() != Outcome::Passed || pull.draft
        || (queueResult() && queueResult()->outcome != Outcome::Passed)
        || (pull.isInspected() && pull.inspection.conflicts.value_or(false)) || review == Inspection::Review::Required
        || review == Inspection::Review::ChangesRequested;
}

std::vector<Deployment> PullSummary::failedDeployments() const
{
    std::vector<Deployment> failed;
    QSet<QString> environments;
    for (const Deployment &deployment : deployments) {
        if (!environments.contains(deployment.environment) && isFailure(deployment.outcome()))
            failed.push_back(deployment);
        environments.insert(deployment.environment);
    }
    return failed;
}

QString pullStateKey(PullRequest::State state)
{
    using enum PullRequest::State;
    if (state == Open)
        return u"open"_s;
    return state == Merged ? u"merged"_s : u"closed"_s;
}

QString reviewKey(Inspection::Review review)
{
    // In the order of the enum.
    constexpr std::array keys{"", "required", "changes_requested", "approved"};
    return QString::fromLatin1(keys.at(size_t(review)));
}

} // namespace runboard
