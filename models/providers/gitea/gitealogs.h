#pragma once

#include "models/formats/workflowfile.h"
#include <functional>

namespace runboard::gitea {

/// The steps of the job with this key, by its workflow file.
using StepsOfJob = std::function<std::vector<WorkflowStep>(const QString &)>;

/// A log of Gitea's runner with the markers that GitHub's would have written. The errors of a step that was allowed to
/// fail become warnings: Gitea does not list a job's steps, so nothing else could tell it from the one that counts.
/// `stepsOfJob` is called only if more than one step has failed.
QByteArray withGitHubMarkers(const QByteArray &log, const StepsOfJob &stepsOfJob);

} // namespace runboard::gitea
