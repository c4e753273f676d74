#include "models/analysis/judge/state.h"

#include <cmath>

namespace runboard {

namespace {

constexpr int workflowsThatConfirm = 3;

/// So many clean runs would come by chance less than 5% of the time at its former rate.
bool hasRecovered(const ProblemEvidence &evidence)
{
    if (evidence.standingRuns > 0 || (!evidence.hasFlaked && evidence.lastStreakRuns < 2) || evidence.cleanRuns == 0)
        return false;
    // A few failures in a row do not prove that it could not have passed. A flake's last failure is left out, as the
    // stretch was chosen to end with it.
    const double rate = evidence.hasFlaked ? (evidence.failedRuns - 1) / double(evidence.runs - evidence.cleanRuns)
                                           : evidence.lastStreakRuns / (evidence.lastStreakRuns + 1.0);
    return std::pow(1 - rate, evidence.cleanRuns) < 0.05;
}

} // namespace

ProblemState stateOf(const ProblemEvidence &evidence)
{
    const bool hasLasted = evidence.standingRuns >= (evidence.hasFlaked ? failuresThatAlwaysConfirm : 2);
    if (hasLasted
        || (evidence.standingRuns > 0
            && (evidence.isDeterministic || evidence.standingWorkflows >= workflowsThatConfirm)))
        return ProblemState::Broken;
    if (hasRecovered(evidence))
        return ProblemState::Recovered;
    if (evidence.hasFlaked)
        return ProblemState::Flaky;
    return evidence.failedRuns + evidence.standingRuns > 0 ? ProblemState::FailedOnce : ProblemState::Passed;
}

} // namespace runboard
