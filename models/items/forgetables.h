#pragma once

#include "models/analysis/pulls/pullsummary.h"
#include "models/items/celltable.h"

/// The columns and rows of the tables of pull requests, checks and deployments.
namespace runboard::tables {

using Columns = QList<KeyedTreeModel::Column>;

Mark markOfPull(const PullSummary &summary);

/// Keyed by number.
Columns pullColumns();
CellTable::Entries pullEntries(std::span<const PullSummary> pulls, Time now);

Columns checkColumns();
CellTable::Entries checkEntries(std::span<const PullCheck> checks, const QString &baseBranch);

Columns pullRunColumns();
CellTable::Entries pullRunEntries(const PullSummary &summary, Time now);

/// It sorts by the pull request's number.
inline constexpr int deploymentPullColumn = 3;
Columns deploymentColumns();
CellTable::Entry deploymentEntry(const Deployment &deployment, const PullRequest *pull, Time now);
/// Each with its earlier deployments as children.
CellTable::Entries environmentEntries(std::span<const Environment> environments, Time now);

} // namespace runboard::tables
