#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>

namespace runboard {

/// The time as rate limits see it. A simulation replaces it with one that skips its waits.
class GateClock
{
public:
    using Moment = std::chrono::system_clock::time_point;

    virtual ~GateClock() = default;

    virtual Moment now() const { return std::chrono::system_clock::now(); }

    /// `wait` blocks until the moment that it is given, or until something changes.
    virtual void waitUntil(Moment moment, const std::function<void(Moment)> &wait) { wait(moment); }
};

} // namespace runboard
