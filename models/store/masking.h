#pragma once

#include "models/domain/projects/project.h"

namespace runboard {

class SqlConnection;

namespace store {

/// Masks the secrets in what a project has stored already, and returns whether there were any.
bool maskStoredSecrets(SqlConnection &sql, ProjectId project);

/// The same for all projects.
void maskStoredSecrets(SqlConnection &sql);

} // namespace store

} // namespace runboard
