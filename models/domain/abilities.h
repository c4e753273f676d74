#pragma once

#include "models/domain/run.h"

namespace runboard {

/// What a service can tell and do, so that nothing outside the providers needs to know which service it is.
struct Abilities
{
    /// Without them, errors and deprecations are taken from logs.
    bool annotates = true;
    bool namesSupersededRuns = true;
    /// Otherwise a listed run has the attempt 0, and its jobs tell.
    bool countsAttempts = true;
    /// Otherwise each run is asked for its coverage.
    bool listsAllArtifacts = true;
    bool listsPullRequests = true;
    bool downloadsNeedToken = true;
    QList<Action> actions{Action::Rerun, Action::RerunFailed, Action::RerunJob, Action::Cancel};
    /// A re-run is a run of its own, not an attempt.
    bool rerunsAnew = false;
    std::optional<Days> rerunnableFor = Days(30);
    /// Sentences on what it cannot tell.
    QStringList blindSpots;
    /// A run that waits for a person has not ended, though it is not polled.
    bool cancelsWaitingRuns = false;
    /// How long after a run's end its jobs may still be under way: a list can lag, and a child pipeline can go on.
    Seconds jobsSettleWithin = std::chrono::minutes(10);
    /// What to know before a re-run.
    QString rerunCaveat;
    /// A list of runs can be limited to one branch.
    bool listsByBranch = false;
    /// A new run can get the id of an old one, so only their start times tell them apart.
    bool reusesRunIds = false;
};

} // namespace runboard
