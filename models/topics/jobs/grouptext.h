#pragma once

#include "models/analysis/history/annotationgroups.h"
#include "models/analysis/history/cancellations.h"
#include "models/analysis/history/deprecations.h"
#include "models/domain/base/text.h"

namespace runboard {

/// "Error", "Deprecated" and so on.
QString kindText(const Message &message);
/// What a group says, in one line.
QString groupText(const AnnotationGroup &group);
/// "26 annotations, 2 distinct".
QString annotationTally(std::span<const AnnotationGroup> groups);

/// "@ana and @bo".
QString culpritsText(Cause cause, QStringList culprits);
/// What all of them cost, and which the most.
Summary cancellationsSummary(std::span<const CancellationGroup> groups);

/// "runs on Node.js 16", or else its message.
QString problemText(const Deprecation &item);
/// Empty if no fix is known.
QString fixText(const Deprecation &item);
/// What to paste: the workflow's line with the replacement in it, where both are known.
QString fixSnippet(const Deprecation &item);
QString deadlineText(const DeprecationFacts &facts);

/// How many are open, and the jobs of each topic as the Overview counts them.
Summary deprecationsSummary(std::span<const Deprecation> items);

} // namespace runboard
