#pragma once

#include "models/topics/output/document.h"
#include "models/topics/problems/failures.h"

namespace runboard {

/// "It was raised at src/a.py:3, on a line that this change touches." Empty without a place.
QString placeText(const Failure &failure);
/// Empty unless a line of its log casts doubt on its excuse.
QString strayLineText(const Failure &failure);
/// Its hunk with line numbers, and the line of the error set off.
block::Excerpt hunkOf(const SourcePlace &place);
/// What goes before its command: the matrix values, and the steps that CI ran first.
QString reproductionText(const Failure &failure);
/// "In a and b.", with what is known of it on its base.
QString whereText(const Failure &failure, const QString &baseBranch);
/// As `wait` and `why` print it.
Members failureMembers(const Failure &failure);

/// A card for each.
[[nodiscard]] Done addFailureCards(Document &document, Index &index, const Project &project,
                                   std::span<const Failure> failures, const QString &baseBranch, size_t most);
/// The cards of one attempt's failed jobs.
[[nodiscard]] Done addRunFailures(Document &document, Index &index, const ScopePtr &scope, const ExplainedRunPtr &run,
                                  int attempt, size_t most);

} // namespace runboard
