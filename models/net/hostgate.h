#pragma once

#include "models/domain/result.h"
#include "models/net/call.h"

#include <condition_variable>
#include <deque>
#include <map>
#include <mutex>

namespace runboard {

/// Decides when a request may go to one host: how many at once, how many a minute, and what its quotas allow.
/// A budget is the name of one quota, as a host keeps several for each user.
class HostGate
{
public:
    static constexpr int maxConcurrent = 8;
    /// GitHub's secondary limit is 900.
    static constexpr size_t maxPerMinute = 850;

    HostGate(QString host, std::chrono::milliseconds patience);

    /// Waits for a turn, which `leave()` ends.
    [[nodiscard]] Done enter(const QString &budget, const Call &call);
    /// `quota` is what the reply said, and `pause` how long the server wants silence.
    void leave(const QString &budget, std::optional<Quota> quota, std::optional<std::chrono::milliseconds> pause);

    std::optional<Quota> quota(const QString &budget) const;

private:
    using Moment = std::chrono::system_clock::time_point;

    struct Budget
    {
        std::optional<Quota> quota;
        int inFlight = 0;
    };

    Moment earliestStart(Moment now);
    Error limitError(Moment until) const;

    QString m_host;
    std::chrono::milliseconds m_patience;
    mutable std::mutex m_mutex;
    std::condition_variable_any m_changed;
    std::map<QString, Budget> m_budgets;
    std::deque<Moment> m_lastMinute;
    Moment m_pausedUntil;
    int m_inFlight = 0;
    bool m_hasLimits = false;
    quint64 m_departures = 0;
};

} // namespace runboard
