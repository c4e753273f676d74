#pragma once

#include "models/domain/result.h"
#include "models/net/call.h"
#include "models/net/gateclock.h"

#include <condition_variable>
#include <deque>
#include <map>
#include <mutex>

namespace runboard {

/// Decides when a request may go to one host: how many at once, how many a minute, how much of the server's time they
/// may take, and what its quotas allow.
class HostGate
{
public:
    using Duration = std::chrono::milliseconds;

    static constexpr int maxConcurrent = 8;
    static constexpr int maxConcurrentQueries = 2;

    struct Ticket
    {
        /// The name of the quota that pays for it, as a host keeps several for each user.
        QString budget;
        /// A GraphQL query, for which there is less server time.
        bool isQuery = false;
        /// The host limits the sum of response times, as GitHub does.
        bool countsServerTime = false;
    };

    /// What came of a request.
    struct Receipt
    {
        std::optional<Quota> quota;
        /// After a refusal, how long the server wants silence.
        std::optional<Duration> pause;
        Duration serverTime{};
        bool usedQuota = false;
    };

    HostGate(QString host, Duration patience, GateClock &clock);

    /// Waits for a turn, which `leave()` ends.
    [[nodiscard]] Done enter(const Ticket &ticket, const Call &call);
    void leave(const Ticket &ticket, const Receipt &receipt);

    /// The hourly one, if the host has shown any.
    std::optional<Quota> quota(const QString &budget) const;

private:
    using Moment = GateClock::Moment;

    struct Budget
    {
        /// By limit: GitLab's headers tell of its hourly quota or of that for the minute.
        std::map<qint64, Quota> quotas;
        int inFlight = 0;
    };

    /// The response times of the last minute, of all requests or of queries.
    struct ServerTime
    {
        Duration limit;
        std::deque<std::pair<Moment, Duration>> replies;
        Duration sum{};
        /// What a request under way is expected to add.
        Duration typical = 1s;
        int inFlight = 0;

        void add(Moment now, Duration taken);
        Moment earliestStart(Moment now, double share);
    };

    Moment earliestStart(const Ticket &ticket, const Call &call, Moment now);
    void noteQuota(Budget &account, const Receipt &receipt);
    Error limitError(Moment until, const Quota *spared, const Call &call) const;

    QString m_host;
    Duration m_patience;
    GateClock &m_clock;
    mutable std::mutex m_mutex;
    std::condition_variable_any m_changed;
    std::map<QString, Budget> m_budgets;
    std::deque<Moment> m_lastMinute;
    /// Absent on a server without limits.
    std::optional<qint64> m_perMinute;
    ServerTime m_all{90s};
    ServerTime m_queries{60s};
    Moment m_pausedUntil;
    /// Halved by a refusal, and raised again by replies.
    int m_lanes = maxConcurrent;
    int m_repliesOnTheseLanes = 0;
    quint64 m_departures = 0;
};

} // namespace runboard
