#pragma once

#include "models/domain/base/timestamps.h"
#include "models/net/hostgate.h"

#include <atomic>

namespace runboard::test {

/// It stands still, until it is moved or someone waits for it.
class SimulatedClock : public GateClock
{
public:
    explicit SimulatedClock(Time start)
        : m_now(start)
    {
    }

    Moment now() const override { return m_now; }
    Time time() const { return std::chrono::floor<Seconds>(now()); }
    void waitUntil(Moment moment, const std::function<void(Moment)> & /*wait*/) override { moveTo(moment); }

    void moveTo(Moment moment)
    {
        for (Moment seen = m_now; seen < moment && !m_now.compare_exchange_weak(seen, moment);) {}
    }

private:
    std::atomic<Moment> m_now;
};

} // namespace runboard::test
