#pragma once

#include "models/analysis/errors/logsteps.h"
#include <span>

namespace runboard {

inline constexpr int linesNearTheEnd = 40;

inline constexpr int usualScore = 4;
inline constexpr int wrapperScore = 5;
inline constexpr int stepEndScore = 30;
/// From here on, it is more than a line that has "error" in it.
inline constexpr int namedCauseScore = 56;
/// From here on, a tool's own format has been recognised.
inline constexpr int recognisedScore = 70;

/// A block of a log that may be why its job failed.
struct Candidate
{
    LogBlock block;
    const LogStep *step = nullptr;
    int score = 0;
    /// Among equals, the lower is better.
    int order = 0;
    /// The job also prints all of it when it passes.
    bool isUsual = false;
    /// It is the last paragraph of its step, which no rule has matched.
    bool isStepEnd = false;
};

/// docs/rules.md gives the reasons for this ranking.
Candidate scored(LogBlock block, const LogStep &step, const Log &log);

/// What a step was doing, by its wrappers among `candidates` or else by its script.
std::optional<ErrorClass> activityOf(const LogStep &step, std::span<const Candidate> candidates, const Log &log);

JobError errorOf(const Candidate &candidate, std::optional<ErrorClass> activity);

} // namespace runboard
