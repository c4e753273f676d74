#pragma once

#include "models/domain/runs/run.h"

/// Before 1.27 a re-run keeps the ids of its jobs and replaces their results, so only the store has the earlier
/// attempts. Each further execution under one id gets an id of its own here.
namespace runboard::gitea {

/// `stored`, brought up to date with one list of jobs from the server. What has run again begins a new attempt.
std::vector<Job> withListedJobs(const std::vector<Job> &stored, const std::vector<Job> &listed);

/// The id by which the server knows an execution.
JobId serverIdOf(JobId id);
/// Whether `listed`, which has the server id of `stored`, is a later execution.
bool hasRunAgain(const Job &stored, const Job &listed);

/// The lists of jobs that the server would have given at the end of each attempt before that of `listed`, oldest first.
/// `executions` are all of the run, oldest first, with no ids. Empty where names do not tell the jobs apart.
std::vector<std::vector<Job>> earlierLists(const std::vector<Job> &listed, const std::vector<Job> &executions);

} // namespace runboard::gitea
