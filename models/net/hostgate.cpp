#include "models/net/hostgate.h"

#include "models/domain/base/text.h"

namespace runboard {

namespace {

constexpr int repliesThatAddALane = 50;

/// Of the limits by the minute, so that the more urgent calls find room.
double minuteShareOf(const Call &call)
{
    if (call.urgency == Urgency::Asked)
        return 0.98;
    return call.urgency == Urgency::Sync ? 0.94 : 0.8;
}

} // namespace

HostGate::HostGate(QString host, Duration patience, GateClock &clock)
    : m_host(std::move(host))
    , m_patience(patience)
    , m_clock(clock)
{
}

Done HostGate::enter(const Ticket &ticket, const Call &call)
{
    std::unique_lock lock(m_mutex);
    Budget &account = m_budgets[ticket.budget];
    while (!call.stop.stop_requested()) {
        const Moment now = m_clock.now();
        Moment start = earliestStart(ticket, call, now);
        const int lanes = lanesFor(ticket);
        const int queryLanes = maxConcurrentQueries * std::max(1, lanes / maxConcurrent);
        bool mustQueue = m_all.inFlight >= lanes || (ticket.isQuery && m_queries.inFlight >= queryLanes);
        const Quota *spared = nullptr;
        for (const auto &[limit, quota] : account.quotas) {
            const qint64 usable = quota.remaining - quota.reserve(call.urgency);
            if (now >= quota.reset + 1s || usable > account.inFlight)
                continue;
            mustQueue = true;
            if (usable <= 0 && quota.reset + 1s > start) {
                start = quota.reset + 1s;
                spared = quota.remaining > 0 ? &quota : nullptr;
            }
        }

        if (start - now > m_patience)
            return failure(limitError(start, spared, call));
        if (start <= now && !mustQueue) {
            ++account.inFlight;
            ++m_all.inFlight;
            m_queries.inFlight += int(ticket.isQuery);
            m_lastMinute.push_back(now);
            return {};
        }
        const auto hasChanged = [this, seen = m_departures] { return m_departures != seen; };
        if (start > now)
            m_clock.waitUntil(start, [&](Moment until) { m_changed.wait_until(lock, call.stop, until, hasChanged); });
        else
            m_changed.wait(lock, call.stop, hasChanged);
    }
    return failure(Error::Kind::Cancelled);
}

void HostGate::leave(const Ticket &ticket, const Receipt &receipt)
{
    const std::scoped_lock lock(m_mutex);
    const Moment now = m_clock.now();
    Budget &account = m_budgets[ticket.budget];
    --account.inFlight;
    --m_all.inFlight;
    m_queries.inFlight -= int(ticket.isQuery);
    ++m_departures;
    noteQuota(account, receipt);

    if (ticket.countsServerTime && m_perMinute) {
        m_all.add(now, receipt.serverTime);
        if (ticket.isQuery)
            m_queries.add(now, receipt.serverTime);
    }
    if (receipt.pause) {
        // Requests that were refused together count as one refusal.
        if (now >= m_pausedUntil)
            m_lanes = std::max(1, m_lanes / 2);
        m_repliesOnTheseLanes = 0;
        m_pausedUntil = std::max<Moment>(m_pausedUntil, now + *receipt.pause);
    } else if (m_lanes < maxConcurrent && ++m_repliesOnTheseLanes == repliesThatAddALane) {
        ++m_lanes;
        m_repliesOnTheseLanes = 0;
    }
    m_changed.notify_all();
}

void HostGate::noteQuota(Budget &account, const Receipt &receipt)
{
    for (auto &[limit, quota] : account.quotas) {
        if (receipt.usedQuota && (!receipt.quota || receipt.quota->limit != limit))
            quota.remaining = std::max<qint64>(0, quota.remaining - 1);
    }
    if (!receipt.quota)
        return;
    Quota fresh = *receipt.quota;
    Quota &known = account.quotas.try_emplace(fresh.limit, fresh).first->second;
    // Replies overtake each other, and within one period the quota only falls.
    if (known.reset == fresh.reset)
        fresh.remaining = std::min(fresh.remaining, known.remaining);
    // Near its reset an hourly quota looks like one for the minute.
    fresh.isHourly = fresh.isHourly || known.isHourly;
    fresh.perMinute = std::min(fresh.perMinute, known.perMinute);
    known = fresh;
    if (fresh.isHourly || !m_perMinute)
        m_perMinute = fresh.perMinute;
}

std::optional<Quota> HostGate::quota(const QString &budget) const
{
    const std::scoped_lock lock(m_mutex);
    std::optional<Quota> latest;
    if (const auto account = m_budgets.find(budget); account != m_budgets.end()) {
        for (const auto &[limit, quota] : account->second.quotas) {
            if (quota.isHourly && (!latest || quota.reset > latest->reset))
                latest = quota;
        }
    }
    return latest;
}

int HostGate::lanesFor(const Ticket &ticket) const
{
    const bool mayBurst =
        ticket.countsServerTime && m_perMinute && m_lanes == maxConcurrent && m_all.sum < m_all.limit / 3;
    return mayBurst ? maxInABurst : m_lanes;
}

HostGate::Moment HostGate::earliestStart(const Ticket &ticket, const Call &call, Moment now)
{
    while (!m_lastMinute.empty() && m_lastMinute.front() <= now - 1min)
        m_lastMinute.pop_front();
    Moment start = m_pausedUntil;
    if (!m_perMinute)
        return start;

    const double share = minuteShareOf(call);
    if (const auto most = size_t(double(*m_perMinute) * share); m_lastMinute.size() >= most)
        start = std::max<Moment>(start, m_lastMinute[m_lastMinute.size() - most] + 1min);
    start = std::max(start, m_all.earliestStart(now, share));
    return ticket.isQuery ? std::max(start, m_queries.earliestStart(now, share)) : start;
}

void HostGate::ServerTime::add(Moment now, Duration taken)
{
    replies.emplace_back(now, taken);
    sum += taken;
    // Quick to rise and slow to fall, as too low a guess is what gets a client refused.
    typical = taken > typical ? (typical + taken) / 2 : (7 * typical + taken) / 8;
}

HostGate::Moment HostGate::ServerTime::earliestStart(Moment now, double share)
{
    for (; !replies.empty() && replies.front().first <= now - 1min; replies.pop_front())
        sum -= replies.front().second;
    const bool hasRoom = sum + typical * (inFlight + 1) <= limit * share;
    return hasRoom || replies.empty() ? now : replies.front().first + 1min;
}

Error HostGate::limitError(Moment until, const Quota *spared, const Call &call) const
{
    const Time retryAt = std::chrono::ceil<Seconds>(until);
    if (!spared)
        return {Error::Kind::RateLimited,
                Tr::tr("The rate limit on %1 is reached. Try again after %2.").arg(m_host, dateTimeText(retryAt)),
                retryAt};
    if (call.urgency == Urgency::Backfill)
        return {
            Error::Kind::Deferred,
            Tr::tr(
                "Older history waits until %1, to leave half of the hourly quota on %2 for polls and your other tools.")
                .arg(dateTimeText(retryAt), m_host),
            retryAt};
    return {Error::Kind::RateLimited,
            Tr::tr("The rest of the rate limit on %1 is left to your other tools. Try again after %2.")
                .arg(m_host, dateTimeText(retryAt)),
            retryAt};
}

} // namespace runboard
