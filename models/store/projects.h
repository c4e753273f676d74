#pragma once

#include "models/domain/projects/project.h"
#include "models/store/database.h"

#include "models/domain/projects/historytransfer.h"
#include <vector>

namespace runboard::store {

/// In the order in which they were added.
[[nodiscard]] Result<std::vector<Project>> projects(Database &database);
[[nodiscard]] Result<Project> project(Database &database, ProjectId id);

/// Adds it, or finds it by the service's id if it is there under any name.
[[nodiscard]] Result<ProjectId> addProject(Database &database, const Project &project);
/// Saves what the service says about it, and its sync marks.
[[nodiscard]] Done updateProject(Database &database, const Project &project);
[[nodiscard]] Done chooseWorkflows(Database &database, ProjectId id, const QStringList &workflowIds);
[[nodiscard]] Done editPreferences(Database &database, ProjectId id, const std::function<void(Preferences &)> &edit);

[[nodiscard]] Result<HistorySize> sizeOf(Database &database, ProjectId id);
/// With all its history.
[[nodiscard]] Done removeProject(Database &database, ProjectId id);

/// Those that the service lists, and those known only from their runs.
[[nodiscard]] Result<std::vector<Workflow>> workflows(Database &database, ProjectId id);
/// One that is no longer listed stays, as inactive.
[[nodiscard]] Done saveWorkflows(Database &database, ProjectId id, const std::vector<Workflow> &workflows);

} // namespace runboard::store
