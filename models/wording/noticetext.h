#pragma once

#include "models/analysis/findings/branchstate.h"
#include "models/analysis/pulls/pullsummary.h"
#include "models/domain/notice.h"
#include "models/wording/summary.h"

namespace runboard {

/// "main is broken: …", or that it got worse.
Summary breakageNotice(const Finding &breakage, const Run &run, bool isWorse);
Summary fixNotice(const BranchState &branch, const Run &run, bool othersFail);
Summary awaitedRunNotice(const RunBrief &run);
Summary ownPullNotice(const PullSummary &pull, const RunBrief &run);
Summary deploymentNotice(const Deployment &failed);
/// `areDue` is for a deadline that has come near; otherwise they are new.
Summary deprecationsNotice(std::span<const Finding> findings, bool areDue);

/// One notice in the place of several, which opens none of them.
Notice digestOf(std::vector<Notice> notices);

} // namespace runboard
