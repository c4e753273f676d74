#pragma once

#include "models/domain/base/timestamps.h"

#include <algorithm>
#include <array>

namespace runboard {

/// The smallest round step that divides `length` into at most `mostSteps`.
inline Seconds roundStep(Seconds length, int mostSteps)
{
    constexpr std::array<Seconds, 15> steps{1s,   2s,    5s,    10s,   15s, 30s, 1min, 2min,
                                            5min, 10min, 15min, 30min, 1h,  2h,  5h};
    const auto fits = [&](Seconds step) { return step * std::max(1, mostSteps) >= length; };
    if (const auto step = std::ranges::find_if(steps, fits); step != steps.end())
        return *step;
    Seconds step = 10h;
    while (!fits(step))
        step *= 2;
    return step;
}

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
