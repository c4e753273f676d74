#pragma once

#include "models/domain/timestamps.h"

#include <atomic>
#include <stop_token>

namespace runboard {

/// On whose behalf requests are made: how to stop them, and how much quota they may take.
struct Call
{
    enum class Urgency {
        /// The user has opened something, and waits for it.
        Asked,
        /// It leaves a fifth of the hourly quota to the user's other tools.
        Sync,
        /// It leaves half, so that polls can go on until the reset.
        Backfill,
    };

    std::stop_token stop;
    Urgency urgency = Urgency::Asked;
    /// If set, counts the requests that used quota.
    std::atomic<int> *cost = nullptr;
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
    qint64 reserve(Call::Urgency urgency) const
    {
        if (!isHourly || urgency == Call::Urgency::Asked)
            return 0;
        return urgency == Call::Urgency::Sync ? (limit + 4) / 5 : limit / 2;
    }
};

/// How long to wait for things. Tests shorten these.
struct Pacing
{
    /// Doubles with each retry.
    std::chrono::milliseconds firstBackOff = 250ms;
    /// After a refusal that names no time.
    std::chrono::milliseconds blindPause = 1min;
    /// A longer pause is reported, not waited out.
    std::chrono::milliseconds patience = 2min;
    /// The most that any `Dialect` gets.
    Seconds longestSilence = 90s;
};

} // namespace runboard
