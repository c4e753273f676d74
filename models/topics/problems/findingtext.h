#pragma once

#include "models/analysis/findings/finding.h"
#include "models/domain/base/text.h"
#include "models/domain/projects/links.h"

namespace runboard {

/// "Broken", or "Failed once".
QString findingKindText(const Finding &finding);
QString findingKindText(Finding::Kind kind, int unconfirmedFailures);
/// What it is, and then since when and why. The headline has no full stop.
Summary findingText(const Finding &finding);
/// Of a breakage: what fails, without where.
QString diagnosisText(const Finding &finding);

/// Of a breakage: since when, and which commits it may be due to.
QString sinceText(const Finding &finding);
/// To its run, its suspects or its fix, and its issue, as far as they are on the project's own service.
QList<Anchor> findingLinks(const Finding &finding, const Project &project, const QString &runAddress);

/// For a narrow list: the test or the error alone, and then since when.
Summary shortFindingText(const Finding &finding);

} // namespace runboard
