#pragma once

#include "models/analysis/judge/ruling.h"

namespace runboard {

/// What someone who waits for a commit should make of it.
enum class WaitState : quint8 {
    /// More is to come.
    Pending,
    Ready,
    HasNewFailure,
    /// Everything has ended, and every failure is surely excused.
    Excused,
    CannotTell,
};

/// Waiting may close it.
bool isPending(const Gap &gap);
/// A new failure counts at once, though other jobs still run.
WaitState waitStateOf(std::span<const PullCheck> checks, const Ruling &ruling);

} // namespace runboard
