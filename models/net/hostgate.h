#pragma once

#include "models/domain/base/result.h"
#include "models/net/call.h"
#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <thread>
#include <vector>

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

/// Decides when a request may go to one host: how many at once, how many a minute, how much of the server's time they
/// may take, and what its quotas allow.
class HostGate
{
public:
    using Duration = std::chrono::milliseconds;

    static constexpr int maxConcurrent = 8;
    /// Where the host budgets its time by the minute, and most of that is left.
    static constexpr int maxInABurst = 24;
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

    int lanesFor(const Ticket &ticket) const;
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

/// `fetch(item)` for each item, as many at once as a host allows. The results keep the items' order.
template <typename Items, typename Fetch>
auto inParallel(const Items &items, const Fetch &fetch)
{
    using Fetched = decltype(fetch(*items.begin()));
    std::vector<Fetched> results(items.size());
    std::atomic<size_t> next = 0;
    const auto work = [&] {
        for (size_t index = next++; index < results.size(); index = next++)
            results[index] = fetch(*std::next(items.begin(), std::ptrdiff_t(index)));
    };
    // Not a QThreadPool, whose locks ThreadSanitizer cannot see.
    std::vector<std::jthread> threads(std::min(results.size(), size_t(HostGate::maxInABurst)));
    for (std::jthread &thread : threads)
        thread = std::jthread(work);
    for (std::jthread &thread : threads)
        thread.join();
    return results;
}

} // namespace runboard
