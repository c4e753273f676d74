#pragma once

#include "models/domain/projects/project.h"

#include <QProcessEnvironment>

namespace runboard {

/// Reads whatever a user pastes: owner/repo, any page of a project, a git remote or a clone's folder.
/// For a folder it waits for git, so call it off the GUI thread.
[[nodiscard]] Result<Address> parseAddress(const QString &typed, const QProcessEnvironment &environment);

/// The first half of that: the web page that the text stands for.
[[nodiscard]] Result<QUrl> pageOfAddress(const QString &typed, const QProcessEnvironment &environment);

} // namespace runboard
