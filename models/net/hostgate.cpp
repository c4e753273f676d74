#include "models/net/hostgate.h"

#include "models/domain/text.h"

namespace runboard {

HostGate::HostGate(QString host, std::chrono::milliseconds patience)
    : m_host(std::move(host))
    , m_patience(patience)
{
}

Done HostGate::enter(const QString &budget, const Call &call)
{
    std::unique_lock lock(m_mutex);
    Budget &account = m_budgets[budget];
    while (!call.stop.stop_requested()) {
        const Moment now = std::chrono::system_clock::now();
        Moment start = earliestStart(now);
        bool mustQueue = m_inFlight >= maxConcurrent;

        if (account.quota && now < account.quota->reset + 1s) {
            const Quota &quota = *account.quota;
            const qint64 reserve = call.urgency == Call::Urgency::Backfill ? quota.limit / 2 : 0;
            if (reserve > 0 && quota.remaining <= reserve) {
                return failure(
                    {Error::Kind::Deferred,
                     Tr::tr(
                         "Older history waits until %1, to leave half of the hourly quota on %2 to your other tools.")
                         .arg(dateTimeText(quota.reset), m_host),
                     quota.reset});
            }
            if (quota.remaining <= 0)
                start = std::max<Moment>(start, quota.reset + 1s);
            else if (quota.remaining - account.inFlight <= reserve)
                mustQueue = true;
        }

        if (start - now > m_patience)
            return failure(limitError(start));
        if (start <= now && !mustQueue) {
            ++m_inFlight;
            ++account.inFlight;
            m_lastMinute.push_back(now);
            return {};
        }
        m_changed.wait_until(lock, call.stop, start > now ? start : now + 1min,
                             [this, seen = m_departures] { return m_departures != seen; });
    }
    return failure(Error::Kind::Cancelled);
}

void HostGate::leave(const QString &budget, std::optional<Quota> quota, std::optional<std::chrono::milliseconds> pause)
{
    const std::scoped_lock lock(m_mutex);
    Budget &account = m_budgets[budget];
    --m_inFlight;
    --account.inFlight;
    ++m_departures;
    if (quota) {
        // Replies overtake each other, and within one period the quota only falls.
        if (account.quota && account.quota->reset == quota->reset)
            quota->remaining = std::min(quota->remaining, account.quota->remaining);
        account.quota = quota;
        m_hasLimits = true;
    }
    if (pause)
        m_pausedUntil = std::max<Moment>(m_pausedUntil, std::chrono::system_clock::now() + *pause);
    m_changed.notify_all();
}

std::optional<Quota> HostGate::quota(const QString &budget) const
{
    const std::scoped_lock lock(m_mutex);
    const auto found = m_budgets.find(budget);
    return found != m_budgets.end() ? found->second.quota : std::nullopt;
}

HostGate::Moment HostGate::earliestStart(Moment now)
{
    while (!m_lastMinute.empty() && m_lastMinute.front() <= now - 1min)
        m_lastMinute.pop_front();
    if (m_hasLimits && m_lastMinute.size() >= maxPerMinute)
        return std::max<Moment>(m_pausedUntil, m_lastMinute.front() + 1min);
    return m_pausedUntil;
}

Error HostGate::limitError(Moment until) const
{
    const Time retryAt = std::chrono::ceil<Seconds>(until);
    return {Error::Kind::RateLimited,
            Tr::tr("The rate limit on %1 is reached. Try again after %2.").arg(m_host, dateTimeText(retryAt)), retryAt};
}

} // namespace runboard
