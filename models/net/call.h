#pragma once

#include "models/domain/base/timestamps.h"
#include "models/domain/projects/hosts.h"
#include <atomic>
#include <stop_token>

namespace runboard {

/// On whose behalf requests are made: how to stop them, and how much quota they may take.
struct Call
{

    std::stop_token stop;
    Urgency urgency = Urgency::Asked;
    /// If set, counts the requests that used quota.
    std::atomic<int> *cost = nullptr;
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
