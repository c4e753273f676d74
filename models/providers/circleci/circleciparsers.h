#pragma once

#include "models/domain/runs/run.h"
#include "models/domain/runs/testreport.h"
#include "models/formats/json.h"
#include "models/providers/common/provider.h"

/// Pure functions from CircleCI's JSON to domain values.
namespace runboard::circleci {

Outcome outcomeOf(const QString &rawStatus);
Trigger triggerOf(const QString &event);

/// "gh/org/repo" for "github/org/repo".
QString slugOf(const QString &written);
/// Whether a project is so far known only by one of its parts, as "workflow/UUID" or "pipeline/UUID".
bool standsForSlug(const QString &name);

/// The workflows of one name, oldest first, for each name.
std::vector<std::vector<Json>> byName(std::vector<Json> workflows);
/// A run has its first workflow's id, and its pipeline's for a handle. A pipeline that could not start is a failed run.
/// `pages` is where the project's pipelines are shown.
std::vector<Run> runsOf(const Json &pipeline, const std::vector<Json> &workflows, const QString &pages);

/// Approvals have no number, and blocked jobs get theirs late, so the id is made from the UUID.
JobId idOf(const Json &job, int attempt);
std::optional<Job> parseJob(const Json &body, int attempt, const QString &workflowPage);
/// Empty for a job that has none.
QString numberOf(const Job &job);

/// From API v1.1's job.
std::optional<Time> queuedAt(const Json &details);
/// From API v1.1's job: who cancelled it, whether it timed out, and the platform's notices.
Remarks remarksOf(const Json &details);
/// One step's output, as the log's text.
QByteArray textOfOutput(const QByteArray &output);
TestCase parseTest(const Json &body);

} // namespace runboard::circleci
