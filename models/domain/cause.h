#pragma once

#include <QString>

#include <array>

namespace runboard {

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
