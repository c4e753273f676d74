#pragma once

#include "models/domain/runs/run.h"
#include <QMap>
#include <QUrl>

namespace runboard {

/// The addresses of a service's pages, below a project's. Each is empty where there is no such page.
struct SitePages
{
    /// The commit or the number follows.
    QString commit;
    QString pull;
    /// The form for a new issue, and the names of its fields.
    QString newIssue;
    QString issueTitle;
    QString issueBody;
};

/// What a service can tell and do, so that nothing outside the providers needs to know which service it is.
struct Abilities
{
    QString serviceName;
    /// Its data is made up, and needs no token.
    bool isSample = false;

    /// Without annotations, errors and deprecations are taken from logs.
    bool annotates = false;
    bool namesSupersededRuns = false;
    /// Otherwise a listed run has the attempt 0, and its jobs tell.
    bool countsAttempts = false;
    /// Otherwise each run is asked for its coverage.
    bool listsAllArtifacts = false;
    bool listsPullRequests = false;
    /// Other services report checks on its commits, and its branches can require checks.
    bool hasOutsideChecks = false;
    /// A run of a pull request may be of the commit that merging it would give, and not of its head.
    bool testsMergedResults = false;
    /// A list of runs can be limited to one branch.
    bool listsByBranch = false;
    bool downloadsNeedToken = false;
    /// The name of a matrix job has all its values, in the alphabetical order of their axes.
    bool sortsMatrixValues = false;
    /// A new run can get the id of an old one, so only their start times tell them apart.
    bool reusesRunIds = false;
    /// How long after a run's end its jobs may still be under way: a list can lag, and a child pipeline can go on.
    Seconds jobsSettleWithin = 10min;

    QList<Action> actions;
    /// Any job that has ended can run again, while others of its run are under way.
    bool rerunsJobsAtAnyTime = false;
    /// A re-run is a run of its own, not an attempt.
    bool rerunsAnew = false;
    std::optional<Days> rerunnableFor;
    /// A run that waits for a person has not ended, though it is not polled.
    bool cancelsWaitingRuns = false;
    /// What to know before a re-run.
    QString rerunCaveat;
    /// Sentences on what it cannot tell.
    QStringList blindSpots;
    SitePages pages;
};

inline QList<Action> allActions()
{
    return {Action::Rerun, Action::RerunFailed, Action::RerunJob, Action::Cancel};
}

/// How to read one service's words. The store keeps only the words, so a better reading improves old history.
/// This base class is that of an unknown service.
class Vocabulary
{
public:
    virtual ~Vocabulary() = default;

    virtual Outcome outcomeOf(const QString & /*rawStatus*/) const { return Outcome::Unknown; }
    virtual Trigger triggerOf(const QString & /*event*/) const { return Trigger::Other; }
    /// The service's own housekeeping, which tests nothing whatever its event.
    virtual bool isChore(const QString & /*workflowPath*/) const { return false; }
    virtual std::optional<Cause> causeOf(const QString & /*rawStop*/) const { return std::nullopt; }
    /// Whether a job with this runner, which may be empty, was for one of GitHub's own.
    virtual bool isHostedRunner(const QUrl & /*server*/, const QString & /*runner*/) const { return false; }
    /// `hints` are a project's `SyncMarks::hints`.
    virtual Abilities abilities(const QMap<QString, QString> & /*hints*/) const { return {}; }
};

/// Finds a service's by `Project::provider`.
using Vocabularies = const Vocabulary &(*)(const QString &provider);

} // namespace runboard
