#pragma once

#include "views/drawing/picture.h"
#include "views/drawing/table.h"

namespace runboard {

/// All of a heatmap, however little of it is on screen.
Picture heatmapPicture(const QString &title, const Table &heatmap, const QFont &font);

} // namespace runboard
