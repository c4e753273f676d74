#pragma once

#include "models/providers/jenkins/jenkinsparsers.h"

/// Jenkins has no default branch, so it is concluded from what each job builds.
namespace runboard::jenkins {

/// Of a multibranch project's branches; empty if it has only pull requests. `known` is the earlier answer.
QString mainBranchAmong(const std::vector<Line> &branches, const QString &known);
/// From a plain job's builds, newest first; empty if none checked anything out. `known` is the earlier answer.
QString mainBranchOfBuilds(const std::vector<Run> &builds, const QString &known);
/// For a project whose workflows have these main branches. It stays `known` for as long as one of them has that.
QString defaultBranchAmong(const QStringList &mainBranches, const QString &known);

} // namespace runboard::jenkins
