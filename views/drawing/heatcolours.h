#pragma once

#include "models/topics/jobs/heattable.h"
#include "views/drawing/theme.h"

namespace runboard {

struct HeatColours
{
    QColor fill;
    QColor ink;
};

HeatColours heatColours(const Heat &heat, const Theme &theme);

} // namespace runboard
