#pragma once

#include "models/analysis/findings/finding.h"

namespace runboard {

/// The findings that fold together: those of one kind, with failures that are not confirmed apart.
struct FindingFold
{
    Finding::Kind kind = Finding::Kind::Broken;
    bool failedOnce = false;
    /// What is known has one fold, whatever its kind.
    bool isKnown = false;

    static FindingFold of(const Finding &finding)
    {
        if (holds(finding.known))
            return {.isKnown = true};
        return {finding.kind(), finding.kind() == Finding::Kind::Broken && !finding.confirmed};
    }
    auto operator<=>(const FindingFold &) const = default;
};

/// Which of these ranked findings the first screen has room for: the worst breakages, then the first of each other
/// kind, then by rank. Noise comes last, and what is known is never on it.
std::vector<bool> onFirstScreen(std::span<const Finding *const> ranked);

} // namespace runboard
