#pragma once

#include "models/analysis/matrix/matrix.h"
#include "models/domain/base/result.h"
#include "models/domain/projects/project.h"

namespace runboard {

/// Lays out jobs by the user's own pattern, else by the workflow's file (which may be null), else by their names.
JobLayout layoutOf(QStringList jobNames, const std::shared_ptr<const WorkflowDefinition> &definition,
                   const AxisSettings &settings = {});

/// The matrix of the names that fit a pattern such as "test-{os}-{compiler}*".
[[nodiscard]] Result<Matrix> matrixByPattern(const QStringList &jobNames, const QString &pattern);

} // namespace runboard
