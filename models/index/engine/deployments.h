#pragma once

#include "models/analysis/pulls/pullsummary.h"
#include "models/domain/projects/filter.h"
#include "models/index/engine/indexedproject.h"
#include "models/store/codehostrecords.h"

namespace runboard::indexing {

void copyDeployments(IndexedProject &project, const store::RecordQuery &revised);

/// Newest first. `runs` are its own.
std::vector<Deployment> deploymentsOf(IndexedProject &project, const PullRequest &pull, std::span<const Run> runs);

/// The most recently deployed first, each with at most so many deployments.
std::vector<Environment> environmentsOf(IndexedProject &project, const Filter &filter, size_t mostOfEach);

} // namespace runboard::indexing
