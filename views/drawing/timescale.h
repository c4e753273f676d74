#pragma once

#include "models/domain/base/timestamps.h"

#include <algorithm>
#include <array>

namespace runboard {

/// Turns times into pixels, for painting and its tests alike.
struct TimeScale
{
    Seconds length;
    double left = 0;
    double width = 0;

    double x(Seconds time) const
    {
        return left + width * double(std::min(time, length).count()) / double(std::max(length, 1s).count());
    }
    Seconds step() const { return roundStep(length, std::max(3, int(width / 90))); }
};

} // namespace runboard
