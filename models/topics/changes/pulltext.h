#pragma once

#include "models/analysis/overview/scope.h"
#include "models/analysis/pulls/pullsummary.h"
#include "models/domain/base/text.h"

namespace runboard {

/// "Draft", "Open", "Merged" or "Closed".
QString pullStateText(const PullRequest &pull);
QString reviewText(Inspection::Review review);
/// "#7 Its title", or for a push its branch and its commit.
QString changeTitle(const PullRequest &change);
/// "about 14m left", by the slowest of its runs under way. Empty if none is, or if that is not known.
QString timeLeftText(const PullSummary &change, const Scope &scope);
/// "11 passed", or "6 failed, 43 passed".
QString checksText(const PullSummary &summary);
/// What holds it up, the most pressing as the headline.
Summary holdUpsText(const PullSummary &summary);
/// With its caveats among its notes.
CoverageDiff withNotes(const PullCoverage &coverage, const PullRequest &pull);

} // namespace runboard
