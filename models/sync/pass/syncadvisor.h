#pragma once

#include "models/domain/project.h"
#include "models/domain/syncstatus.h"
#include "models/formats/log.h"

#include <functional>
#include <stop_token>

namespace runboard {

/// What a sync must know in order to fetch the right things, and only the analysis can tell.
struct SyncAdvisor
{
    /// The runs whose jobs could change the state of a watched branch, each workflow's newest first.
    std::function<Result<std::vector<RunId>>(ProjectId, const std::stop_token &)> unreadRuns;
    /// Failed jobs without a read log, in runs created since a time, up to a limit, the most urgent first.
    std::function<Result<UnreadLogs>(ProjectId, Time, size_t, const std::stop_token &)> unreadLogs;
    /// The stretches whose commits are suspects.
    std::function<Result<std::vector<UnlistedCommits>>(ProjectId, const std::stop_token &)> unlistedCommits;
    /// What to keep of a failed job's log.
    std::function<QByteArray(const Log &, const Job &)> excerptOf;
};

} // namespace runboard
