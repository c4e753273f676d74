#include "models/sync/scheduler.h"

#include "models/domain/projects/hosts.h"

#include <algorithm>
#include <cmath>

namespace runboard {

namespace {

/// Polls go first, but not for so long that a host's history makes no progress.
constexpr auto longestBackfillWait = 1min;
/// A first poll fetches what later ones only confirm, so its cost says little about theirs.
constexpr double usualPollCost = 3;
constexpr qint64 fewestRunsInATurn = 10;

Seconds wantedPause(const SyncReport &report, Time now)
{
    // Without a token even an unchanged reply counts against the quota.
    Seconds pause = report.anonymous && report.quota ? 15min : report.hasLiveRuns ? 20s : 90s;
    // While runs can still be listed, the limit is another's, such as GraphQL's. The gate holds those requests back.
    const bool canList = report.quota && report.quota->remaining > report.quota->reserve(Urgency::Sync);
    for (const Error &problem : report.problems) {
        if (problem.kind == Error::Kind::RateLimited && problem.retryAt)
            pause = std::max(pause, std::min(*problem.retryAt - now, canList ? 5min : Seconds::max()));
        else if (problem.kind == Error::Kind::Offline)
            pause = std::min<Seconds>(pause, 30s);
        else if (problem.kind == Error::Kind::Unauthorized || problem.kind == Error::Kind::NotFound)
            pause = std::max<Seconds>(pause, 10min);
    }
    return pause;
}

/// The most that any one may have of `supply`, if those that want less get all that they want.
double fairShare(std::vector<double> demands, double supply)
{
    std::ranges::sort(demands);
    for (auto left = double(demands.size()); const double demand : demands) {
        if (demand * left > supply)
            return supply / left;
        supply -= demand;
        --left;
    }
    return std::numeric_limits<double>::infinity();
}

} // namespace

Scheduler::Scheduler(Mode mode)
    : m_mode(mode)
{
}

void Scheduler::add(const Project &project)
{
    // The longest unseen goes first, so that a quota too small for all still gets round to each.
    m_entries.try_emplace(
        project.id, Entry{.host = hostAndPort(project.server), .polledAt = project.marks.syncedAt.value_or(Time())});
}

void Scheduler::remove(ProjectId id)
{
    m_entries.erase(id);
}

void Scheduler::requestPoll(ProjectId id)
{
    if (const auto entry = m_entries.find(id); entry != m_entries.end())
        entry->second.isRequested = true;
}

std::optional<Scheduler::Turn> Scheduler::next(Time now)
{
    std::optional<Turn> poll;
    std::optional<Turn> backfill;
    const auto pollRank = [](const Entry &entry) { return std::pair(!entry.isRequested, entry.polledAt); };
    for (const auto &[id, entry] : m_entries) {
        if (entry.underway)
            continue;
        if ((entry.isRequested || entry.due <= now)
            && (!poll || pollRank(entry) < pollRank(m_entries.at(poll->project))))
            poll = {id, SyncStage::Latest};
        if (entry.hasBackfill && (!backfill || entry.lastBackfill < m_entries.at(backfill->project).lastBackfill)
            && mayBackfill(entry.host))
            backfill = {id, SyncStage::Backfill};
    }

    const bool isStarved =
        backfill && now - m_hosts[m_entries.at(backfill->project).host].backfilledAt >= longestBackfillWait;
    std::optional<Turn> turn = poll && (!isStarved || m_entries.at(poll->project).isRequested) ? poll : backfill;
    if (turn) {
        Entry &entry = m_entries.at(turn->project);
        turn->share = backfillShare(entry.host, now);
        entry.underway = turn->stage;
        entry.isOnRequestedPoll = std::exchange(entry.isRequested, false);
    }
    return turn;
}

bool Scheduler::mayBackfill(const QString &host) const
{
    return std::ranges::none_of(m_entries, [&](const auto &each) {
        const Entry &entry = each.second;
        return entry.host == host
            && (entry.isRequested || entry.isOnRequestedPoll || entry.underway == SyncStage::Backfill);
    });
}

size_t Scheduler::backfillShare(const QString &host, Time now) const
{
    const auto waiting = std::ranges::count_if(
        m_entries, [&](const auto &each) { return each.second.host == host && each.second.hasBackfill; });
    const auto known = m_hosts.find(host);
    if (waiting < 2 || known == m_hosts.end() || !known->second.quota || known->second.quota->reset <= now)
        return mostRunsInATurn;
    const Quota &quota = *known->second.quota;
    const qint64 usable = quota.remaining - quota.reserve(m_mode == Mode::Polling ? Urgency::Backfill : Urgency::Sync);
    // A run can cost two requests, and polls go on meanwhile.
    return size_t(std::clamp<qint64>(usable / (3 * waiting), fewestRunsInATurn, mostRunsInATurn));
}

void Scheduler::finish(ProjectId id, const SyncReport &report, Time now)
{
    const auto found = m_entries.find(id);
    if (found == m_entries.end())
        return;
    Entry &entry = found->second;
    Host &host = m_hosts[entry.host];
    if (std::exchange(entry.underway, std::nullopt) == SyncStage::Latest) {
        entry.polledAt = now;
        entry.pause = wantedPause(report, now);
        entry.cost = entry.cost ? (*entry.cost + report.cost) / 2 : std::min<double>(report.cost, usualPollCost);
    } else {
        entry.lastBackfill = ++m_turns;
        host.backfilledAt = now;
    }
    entry.isOnRequestedPoll = false;
    entry.hasBackfill = report.hasMore;
    if (report.quota)
        host.quota = report.quota;
    if (m_mode == Mode::Polling)
        spacePolls(entry.host, now);
}

void Scheduler::spacePolls(const QString &host, Time now)
{
    std::vector<Entry *> entries;
    std::vector<double> demands;
    double costliest = 0;
    for (auto &[id, entry] : m_entries) {
        if (entry.host != host || !entry.cost)
            continue;
        entries.push_back(&entry);
        demands.push_back(*entry.cost / double(entry.pause.count()));
        costliest = std::max(costliest, *entry.cost);
    }

    const std::optional<Quota> &quota = m_hosts[host].quota;
    const bool isLimited = quota && quota->reset > now;
    // In requests a second. One poll's worth is kept in hand, so that the last before the reset is not cut short.
    const double share = !isLimited
        ? std::numeric_limits<double>::infinity()
        : fairShare(demands,
                    std::max(0.0, double(quota->remaining - quota->reserve(Urgency::Sync)) - costliest)
                        / double((quota->reset - now).count()));
    for (Entry *entry : entries) {
        entry->due = entry->polledAt + entry->pause;
        if (*entry->cost <= share * double(entry->pause.count()))
            continue;
        const Seconds untilReset = quota->reset + 1s - entry->polledAt;
        const bool fitsBeforeReset = *entry->cost < share * double(untilReset.count());
        entry->due = std::max(entry->due,
                              entry->polledAt
                                  + (fitsBeforeReset ? Seconds(qint64(std::ceil(*entry->cost / share))) : untilReset));
    }
}

std::optional<Time> Scheduler::nextPoll() const
{
    Time earliest = Time::max();
    for (const auto &[id, entry] : m_entries) {
        if (!entry.underway)
            earliest = std::min(earliest, entry.due);
    }
    return earliest == Time::max() ? std::nullopt : std::optional(earliest);
}

} // namespace runboard
