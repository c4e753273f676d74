#pragma once

#include "models/topics/jobs/heattable.h"
#include "views/drawing/picture.h"

namespace runboard {

/// All of a heatmap, however little of it is on screen.
Picture heatmapPicture(const QString &title, const HeatTable &heatmap, const QFont &font);

} // namespace runboard
