#pragma once

#include "models/analysis/findings/projectstate.h"

namespace runboard {

/// One sentence for each kind of gap, the weightiest first.
QStringList gapSentences(const Ruling &ruling, const QList<Gap::Kind> &leftOut = {});

/// "failing on main: CI".
QString stateText(const ProjectState &state, Time now);
/// Why "nothing is broken" could not be trusted; empty without a doubt.
QString doubtText(const ProjectState &state, Time now);
/// On the workflows that fail but are not judged, and on dormant branches. May be empty.
QString unjudgedText(const ProjectState &state);
/// "CI #12 on main: about 4m left".
QString buildText(const RunningBuild &build, Time now);

} // namespace runboard
