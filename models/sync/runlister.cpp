#include "models/sync/runlister.h"

#include "models/domain/text.h"
#include "models/net/parallel.h"
#include "models/store/projects.h"
#include "models/store/runreader.h"
#include "models/store/runwriter.h"

namespace runboard {
namespace {

/// A run can be re-run for 30 days and can last 35, and it keeps its place in the list meanwhile.
constexpr Days changeHorizon(35);

/// Whole weeks, newest first. Their bounds never move, so asking again for an unchanged week is free.
std::vector<TimeRange> weeksCovering(Time from, Time to)
{
    using std::chrono::weeks;
    std::vector<TimeRange> ranges;
    for (Time start = std::chrono::floor<weeks>(to); start + weeks(1) > from; start -= weeks(1))
        ranges.push_back({start, start + weeks(1)});
    return ranges;
}

/// Newest first, each twice as long as the one before, so that years of history take few requests.
std::vector<TimeRange> doublingRanges(Time from, Time to)
{
    std::vector<TimeRange> ranges;
    for (Seconds length = Days(21); to > from; to -= length, length *= 2)
        ranges.push_back({std::max(from, to - length), to});
    return ranges;
}

} // namespace

RunLister::RunLister(SyncPass &pass)
    : m_pass(pass)
{
}

bool RunLister::listLatest(const Call &call)
{
    const Result<LatestRuns> latest = m_pass.provider.latestRuns(call);
    if (!m_pass.check(latest, Tr::tr("the latest runs")) || !save(latest->runs))
        return false;
    if (latest->hasOlder)
        m_coveredAfter = latest->runs.empty() ? m_pass.now : std::ranges::min(latest->runs, {}, &Run::created).created;
    return true;
}

void RunLister::listCurrent(const Call &call)
{
    if (const auto workflows = m_pass.provider.workflows(call); m_pass.check(workflows, Tr::tr("the workflows"))) {
        const auto before = store::workflows(m_pass.database, m_pass.project.id);
        if (m_pass.check(store::saveWorkflows(m_pass.database, m_pass.project.id, *workflows))
            && store::workflows(m_pass.database, m_pass.project.id).value_or(*workflows) != before.value_or(*workflows))
            m_pass.observer.stored();
    }
    if (m_coveredAfter == Time::min() || m_pass.isHalted())
        return;
    if (const auto live = m_pass.provider.liveRuns(call); m_pass.check(live, Tr::tr("the runs under way")))
        save(*live);
}

void RunLister::sweep(Time since, const Call &call)
{
    SyncMarks &marks = m_pass.project.marks;
    since = std::min(since, marks.listedFrom.value_or(since));
    if (since <= m_coveredAfter)
        m_pass.report(SyncProgress::Stage::History);

    const Time changingFrom = std::max(since, std::min(m_pass.now, marks.sweptAt.value_or(m_pass.now)) - changeHorizon);
    const std::vector<TimeRange> weeks = weeksCovering(changingFrom, m_pass.now);
    if (weeks.empty() || listRanges(weeks, since, call) < weeks.size())
        return;
    marks.sweptAt = m_pass.now;
    marks.listedFrom = std::min(std::max(since, weeks.back().from), marks.listedFrom.value_or(m_pass.now));

    const std::vector<TimeRange> older = doublingRanges(since, *marks.listedFrom);
    if (const size_t listed = listRanges(older, since, call); listed > 0)
        marks.listedFrom = older[listed - 1].from;
}

size_t RunLister::listRanges(const std::vector<TimeRange> &ranges, Time since, const Call &call)
{
    auto lists = inParallel(ranges, [&](TimeRange range) {
        const bool wasAmongLatest = std::max(range.from, since) > m_coveredAfter;
        RunListing listing = wasAmongLatest ? RunListing() : m_pass.provider.runsCreatedIn({range}, call);
        return listing.error ? failure(*listing.error) : Result<std::vector<Run>>(std::move(listing.runs));
    });
    size_t listed = ranges.size();
    for (size_t index = 0; index < lists.size(); ++index) {
        auto &runs = lists[index];
        if (runs)
            std::erase_if(*runs, [&](const Run &run) { return run.created < since; });
        if (!m_pass.check(runs, Tr::tr("older runs")) || !save(*runs))
            listed = std::min(listed, index);
    }
    return listed;
}

void RunLister::settleUnlisted(const Call &call)
{
    auto runs = RunReader(m_pass.database, m_pass.project).runs({.subset = RunQuery::Subset::Unfinished});
    if (!m_pass.check(runs))
        return;
    std::erase_if(*runs, [&](const Run &run) {
        return !run.live || run.details == Details::Gone || m_listed.contains(run.id)
            || !m_pass.project.follows(run.workflowId);
    });
    const auto replies = inParallel(*runs, [&](const Run &run) { return m_pass.provider.run(run.id, call); });
    for (size_t index = 0; index < replies.size(); ++index) {
        const Result<Run> &reply = replies[index];
        Run &stored = (*runs)[index];
        if (!reply && reply.error().kind == Error::Kind::NotFound) {
            stored.details = Details::Gone;
            m_pass.checkSaved(store::saveDetails(m_pass.database, m_pass.project.id, {&stored, 1}));
        } else if (m_pass.check(reply, Tr::tr("a run under way"))) {
            save({*reply});
        }
    }
}

bool RunLister::save(const std::vector<Run> &runs)
{
    for (const Run &run : runs)
        m_listed.insert(run.id);
    return runs.empty() || m_pass.checkSaved(store::saveRuns(m_pass.database, m_pass.project.id, runs));
}

} // namespace runboard
