#pragma once

#include "models/analysis/overview/scope.h"

namespace runboard {

/// The sections of the list of problems, in their order.
enum class ProblemGroup : quint8 { NeedsAttention, ComesAndGoes, FailedOnce, Upcoming, BeingHandled, Over, Muted };

/// For each of one project's ranked findings. A failure that is not confirmed needs attention if nothing else of its
/// workflow does, so that everything red has a row there.
std::vector<ProblemGroup> groupsOf(std::span<const Finding> ranked);

/// What the sidebar counts.
int countNeedingAttention(std::span<const Finding> ranked);

/// It began before the period in view or, without a period, is no longer news.
bool isFromBefore(const Finding &finding, const Scope &scope);

} // namespace runboard
