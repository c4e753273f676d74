#pragma once

#include "models/domain/project.h"
#include "models/formats/log.h"

#include <functional>
#include <stop_token>

namespace runboard {

/// What a sync must know in order to fetch the right things, and only the analysis can tell.
struct SyncAdvisor
{
    /// The runs whose jobs could change the state of a watched branch, each workflow's newest first.
    std::function<Result<std::vector<RunId>>(ProjectId, const std::stop_token &)> unreadRuns;
    /// Whether an annotation says more about a failure than an exit code does.
    std::function<bool(const Annotation &)> explainsFailure;
    /// What to keep of a failed job's log.
    std::function<QList<Annotation>(const Log &, const Project &)> findingsIn;
};

} // namespace runboard
