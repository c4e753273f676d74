#pragma once

#include "models/topics/output/columns.h"

namespace runboard {

/// A finding as a row of a list.
struct ListedFinding : Finding
{
    /// The list is narrow, so it gets the short wording.
    bool isBrief = false;
    /// It was not there when the user last looked.
    bool isUnseen = false;
    QList<Anchor> links;
};

Cell findingBadge(const Finding &finding);
/// A row leads to its problem.
Listing<ListedFinding> findingListing();
Value findingsValue(std::span<const Finding> findings);

/// For a report: each with the links to its run, its suspects and its issue.
[[nodiscard]] Result<std::vector<ListedFinding>> linkedFindings(Index &index, const ScopePtr &scope);

} // namespace runboard
