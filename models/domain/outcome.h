#pragma once

#include <QString>

#include <array>

namespace runboard {

/// Worst first, so that the minimum of several is the one to show.
enum class Outcome : quint8 {
    Failed,
    TimedOut,
    Unstable,
    Unknown,
    Cancelled,
    Waiting,
    Running,
    Queued,
    Passed,
    Skipped
};

inline constexpr std::array allOutcomes{Outcome::Passed,    Outcome::Failed,  Outcome::TimedOut, Outcome::Unstable,
                                        Outcome::Cancelled, Outcome::Skipped, Outcome::Waiting,  Outcome::Queued,
                                        Outcome::Running,   Outcome::Unknown};

constexpr bool isFailure(Outcome outcome)
{
    return outcome == Outcome::Failed || outcome == Outcome::TimedOut;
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

} // namespace runboard
