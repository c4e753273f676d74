#pragma once

#include "models/domain/project.h"

namespace runboard {

/// What an address names: a project, as far as the address tells, and perhaps one of its runs.
struct Address
{
    Project project;
    std::optional<Link> link;
    /// The page that it was read from.
    QUrl page;
    /// Nothing showed which service it is.
    bool isGuess = false;
    /// It names an owner of projects, whose name `project` has.
    bool isOwner = false;
};

/// Whether an address names this stored project.
bool isSameProject(const Project &stored, const Project &located);

} // namespace runboard
