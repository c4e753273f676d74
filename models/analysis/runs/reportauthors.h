#pragma once

#include "models/analysis/runs/explainedrun.h"

namespace runboard {

/// Most services tie an artifact to no job. A report then goes to the job with which its name has most in common, and
/// to the attempt that its name, its order, its time or its outcome points to.
std::vector<std::optional<JobId>> authorsOfReports(const ExplainedRun &run);

/// The failed jobs, such as "rspec 1/4" and "rspec 3/4", that share this report of failures with their other shards.
std::vector<const Execution *> failedShardsOf(const ExplainedRun &run, const StoredReport &report);

} // namespace runboard
