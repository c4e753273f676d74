#pragma once

#include "models/items/heatmapmodel.h"
#include "views/drawing/theme.h"

#include <QColor>

namespace runboard {

struct HeatColours
{
    QColor fill;
    QColor ink;
};

HeatColours heatColours(const Heat &heat, const Theme &theme);

} // namespace runboard
