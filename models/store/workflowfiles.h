#pragma once

#include "models/domain/projects/project.h"
#include "models/domain/runs/run.h"
#include "models/store/database.h"

#include <QMap>

namespace runboard {

namespace store {

/// Newest first.
[[nodiscard]] Result<std::vector<WorkflowFiles>> workflowFiles(Database &database, ProjectId project);
/// Changes when they do.
[[nodiscard]] Result<QString> workflowFilesSignature(Database &database, ProjectId project);
[[nodiscard]] Done saveWorkflowFiles(Database &database, ProjectId project, const WorkflowFiles &files);

} // namespace store
} // namespace runboard
