#pragma once

#include "models/domain/codehost/diff.h"
#include "models/domain/codehost/pullrequest.h"
#include "models/domain/runs/testreport.h"
#include "models/formats/json.h"
#include "models/providers/common/provider.h"

/// Pure functions from GitLab's JSON to domain values. What lacks its id or its time gives nothing.
namespace runboard::gitlab {

/// A job's status has its `failure_reason`, or "allowed", after a colon.
Outcome outcomeOf(const QString &rawStatus);
Trigger triggerOf(const QString &source);

std::optional<Run> parsePipeline(const Json &body);
std::optional<Job> parseJob(const Json &body);
/// GitLab numbers no attempts. A retry begins one, which retries made in the same moment share.
std::vector<Job> withAttempts(std::vector<Job> jobs);
/// Whether the latest try of some job ended as its pipeline did. If none did, a trigger job must have.
bool explainStatus(const std::vector<Job> &jobs, Outcome ofPipeline);
/// The reason for a failure that is not the script's own.
Remarks remarksOf(const Job &job);
std::optional<Artifact> parseArchive(const Json &job);
std::vector<TestReport> parseTestReport(const Json &body);
std::optional<Percent> coverageOf(const Json &pipeline);

std::optional<PullRequest> parseMergeRequest(const Json &body);
std::optional<Deployment> parseDeployment(const Json &body);
Diff parseComparison(const Json &body);

/// With its sections marked as `Log` reads groups.
QByteArray withGroups(const QByteArray &trace);

} // namespace runboard::gitlab
