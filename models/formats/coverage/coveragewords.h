#pragma once

#include "models/domain/codehost/pullrequest.h"

/// Coverage as services put it into words on a pull request.
namespace runboard {

/// People quote Codecov's comments, so only the author tells.
bool isCodecovAuthor(const QString &login);

/// Any generation of Codecov's comment; absent if it has no figure.
std::optional<CoverageDiff> parseCodecovComment(const QString &comment);

/// Codecov's or Coveralls' among a commit's checks.
std::optional<CoverageDiff> coverageInChecks(const std::vector<Check> &checks);

/// Whether it is about the coverage of one commit's own diff, and so cannot be inherited.
bool judgesOwnDiff(const Check &check);

} // namespace runboard
