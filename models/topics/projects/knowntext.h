#pragma once

#include "models/analysis/history/errorgroups.h"
#include "models/domain/base/text.h"
#include "models/topics/output/value.h"

namespace runboard {

/// "Known: #12, with ann", or why it is back. Empty if it never was known.
QString knownText(const std::optional<KnownAs> &known);
/// As the end of "The rule cannot be used:".
QString ruleFaultText(RuleMatcher::Fault fault);
Summary ruleMatchesText(const RuleMatches &matches);

/// "known", and "was_known" for what has come back.
Members knownMembers(const std::optional<KnownAs> &known);

} // namespace runboard
