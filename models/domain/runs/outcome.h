#pragma once

#include <QString>
#include <array>

namespace runboard {

/// Worst first, so that the minimum of several is the one to show.
enum class Outcome : quint8 {
    Failed,
    TimedOut,
    /// It ran to its end, with failing tests.
    Unstable,
    /// It failed, and was allowed to.
    Allowed,
    Unknown,
    Cancelled,
    /// A gate that failed only because a job that it waits for failed or was cancelled.
    Gated,
    Waiting,
    Running,
    Queued,
    Passed,
    Skipped
};

inline constexpr size_t outcomeCount = size_t(Outcome::Skipped) + 1;

/// Those that a whole run can have.
inline constexpr std::array runOutcomes{Outcome::Passed,    Outcome::Failed,  Outcome::TimedOut, Outcome::Unstable,
                                        Outcome::Cancelled, Outcome::Skipped, Outcome::Waiting,  Outcome::Queued,
                                        Outcome::Running,   Outcome::Unknown};

constexpr bool isFailure(Outcome outcome)
{
    return outcome == Outcome::Failed || outcome == Outcome::TimedOut || outcome == Outcome::Unstable;
}

constexpr bool isDecided(Outcome outcome)
{
    return outcome == Outcome::Passed || isFailure(outcome);
}

constexpr bool isUnderway(Outcome outcome)
{
    return outcome == Outcome::Running || outcome == Outcome::Queued;
}

/// The name in reports, which never changes.
QString outcomeKey(Outcome outcome);
QString outcomeText(Outcome outcome);

/// Why a job was stopped.
enum class Cause : quint8 { Superseded, FailFast, User, Timeout, RunnerLost, Unknown };

inline constexpr std::array allCauses{Cause::Superseded, Cause::FailFast,   Cause::User,
                                      Cause::Timeout,    Cause::RunnerLost, Cause::Unknown};

struct Cancellation
{
    Cause cause = Cause::Unknown;
    /// A user, a concurrency group, a failed job, a step or a runner.
    QString by;
    /// Taken from the other jobs of the attempt, or from a later run.
    bool inferred = false;
};

/// The name in reports and rules, which never changes.
QString causeKey(Cause cause);

} // namespace runboard
