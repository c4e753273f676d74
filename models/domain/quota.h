#pragma once

#include "models/domain/timestamps.h"

namespace runboard {

/// How much of a quota a request may take.
enum class Urgency {
    /// The user has opened something, and waits for it.
    Asked,
    /// It leaves a fifth of the hourly quota to the user's other tools.
    Sync,
    /// It leaves half, so that polls can go on until the reset.
    Backfill,
};

struct Quota
{
    qint64 limit = 0;
    qint64 remaining = 0;
    Time reset;
    /// Otherwise it is by the minute, and is simply waited out.
    bool isHourly = true;
    /// The burst limit that goes with it.
    qint64 perMinute = 900;

    /// How much of it calls of this urgency leave untouched.
    qint64 reserve(Urgency urgency) const
    {
        if (!isHourly || urgency == Urgency::Asked)
            return 0;
        return urgency == Urgency::Sync ? (limit + 4) / 5 : limit / 2;
    }
};

} // namespace runboard
