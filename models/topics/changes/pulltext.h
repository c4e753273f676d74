#pragma once

#include "models/analysis/pulls/pullsummary.h"
#include "models/domain/base/text.h"

namespace runboard {

/// "Draft", "Open", "Merged" or "Closed".
QString pullStateText(const PullRequest &pull);
QString reviewText(Inspection::Review review);
QString blameText(const PullCheck &check, const QString &baseBranch);
/// "11 passed", or "6 failed, 43 passed".
QString checksText(const PullSummary &summary);
/// What holds it up, the most pressing as the headline.
Summary holdUpsText(const PullSummary &summary);
/// With its caveats among its notes.
CoverageDiff withNotes(const PullCoverage &coverage, const PullRequest &pull);

} // namespace runboard
