#pragma once

#include "models/domain/codehost/coverage.h"
#include "models/domain/codehost/gap.h"

namespace runboard {

/// One line of a commit's list of checks.
struct Check
{
    /// The numbers are stored.
    enum class Kind : quint8 { Job = 0, App = 1, Status = 2 };

    Kind kind = Kind::Status;
    QString name;
    Status status;
    /// The workflow or the app that made it.
    QString maker;
    QString description;
    QString url;
    /// Of a job.
    RunId run;

    /// Reported by another service, so that no run tells of it.
    bool isOutside() const { return kind != Kind::Job; }
};

/// The outside checks of a commit that was the tip of the default branch.
struct BranchChecks
{
    QString branch;
    QString commit;
    Time firstSeen;
    std::vector<Check> checks;
    /// Not stored.
    Gaps gaps;
};

/// What a list of pull requests leaves out.
struct Inspection
{
    /// The numbers are stored.
    enum class Review : quint8 { None = 0, Required = 1, ChangesRequested = 2, Approved = 3 };

    /// The head that it is of; empty until fetched.
    QString commit;
    /// Sums up what was known when it was fetched. While that stays the same, it is not asked for again.
    QString stamp;
    Review review = Review::None;
    /// Absent while the server is working it out.
    std::optional<bool> conflicts;
    /// Without the jobs of stored runs.
    std::vector<Check> checks;
    /// The names of the checks that failed on its base commit.
    QStringList failingOnBase;
    /// Codecov's, as it wrote it.
    QString coverageComment;
    /// The names of the checks that its base branch requires, as far as the service says.
    QStringList required;
    /// What `checks` may lack.
    Gaps gaps;
    /// Its commit's `CheckSurvey::Commit::version` when it was fetched.
    QString version;
    /// It lacks what a request that may work next time would have told. Not stored.
    bool isProvisional = false;
};

/// What follows from a pull request's diff, which is itself not stored.
struct PatchFacts
{
    /// The head that they are of, and the artifacts that it had; empty until worked out.
    QString commit;
    QStringList artifacts;
    QString mergeBase;
    std::optional<Coverage> coverage;
    QStringList notes;
};

struct PullRequest
{
    /// The numbers are stored.
    enum class State : quint8 { Open = 0, Merged = 1, Closed = 2 };

    qint64 number = 0;
    QString title;
    QString author;
    QString url;
    QStringList labels;
    State state = State::Open;
    bool draft = false;
    QString branch;
    /// The repository that the branch is in, when that is not the project's own.
    QString fork;
    QString head;
    QString baseBranch;
    QString baseCommit;
    /// Once it is merged.
    QString mergeCommit;
    Time created;
    Time updated;
    std::optional<Time> closed;

    Inspection inspection;
    PatchFacts patch;
    /// From Codecov's API.
    std::optional<CoverageDiff> codecov;
    /// When it was last seen with another head. A run from before that cannot have tested this one.
    Time headChangedAfter;

    bool isOpen() const { return state == State::Open; }
    /// It only stands for a commit that was pushed without a pull request, and has no number.
    bool isPush() const { return number == 0; }
    /// Its base cannot have its commits yet, so whatever fails there now is not its doing.
    bool isUnmerged() const { return isOpen() && !isPush(); }
    bool isInspected() const { return inspection.commit == head; }
    QString branchLabel() const { return Run{.branch = branch, .fork = fork}.branchLabel(); }
};

struct Deployment
{
    QString id;
    QString environment;
    QString commit;
    /// The branch, tag or commit that was asked for.
    QString ref;
    QString creator;
    Time created;
    Time updated;
    /// Its latest state but "inactive", which does not undo a success. Absent until fetched.
    std::optional<Status> status;
    QString description;
    QString url;

    Outcome outcome() const { return status ? status->outcome : Outcome::Unknown; }
};

} // namespace runboard
