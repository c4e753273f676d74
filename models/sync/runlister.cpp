#include "models/sync/runlister.h"

#include "models/domain/base/text.h"
#include "models/domain/projects/watched.h"
#include "models/net/call.h"
#include "models/net/hostgate.h"
#include "models/store/projects.h"
#include "models/store/runreader.h"
#include "models/store/runwriter.h"

namespace runboard {
namespace {

/// A run can be re-run for 30 days and can last 35, and it keeps its place in the list meanwhile.
constexpr Days changeHorizon(35);
/// A run can appear in the lists some time after its creation.
constexpr auto listLag = 5min;
constexpr size_t recentRunsOfABranch = 200;

/// Whole weeks, newest first. Their bounds never move, so asking again for an unchanged week is free.
std::vector<RunSpan> weeksCovering(Time from, Time to)
{
    using std::chrono::weeks;
    std::vector<RunSpan> spans;
    for (Time start = std::chrono::floor<weeks>(to); start + weeks(1) > from; start -= weeks(1))
        spans.push_back({{start, start + weeks(1)}});
    return spans;
}

/// Newest first, each twice as long as the one before, so that years of history take few requests.
std::vector<RunSpan> doublingSpans(Time from, Time to)
{
    std::vector<RunSpan> spans;
    for (Seconds length = Days(21); to > from; to -= length, length *= 2)
        spans.push_back({{std::max(from, to - length), to}});
    return spans;
}

} // namespace

RunLister::RunLister(SyncPass &pass)
    : m_pass(pass)
    , m_marks(pass.project.marks)
{
}

bool RunLister::listLatest(const Call &call)
{
    return keepLatest(m_pass.provider.latestRuns(call));
}

bool RunLister::keepLatest(const Result<LatestRuns> &latest)
{
    if (!m_pass.check(latest, Tr::tr("the latest runs")) || !save(latest->runs))
        return false;
    Time &coveredAfter = m_pass.round.coveredAfter;
    if (latest->hasOlder)
        coveredAfter = latest->runs.empty() ? m_pass.now : std::ranges::min(latest->runs, {}, &Run::created).created;
    m_marks.listed.add({std::max(Time(), coveredAfter + 1s), m_pass.now});
    return true;
}

void RunLister::listWatched(Reach reach, const Call &call)
{
    for (const QString &branch : watchedBranches(m_pass.project)) {
        // No service lists runs by a pattern. Those come with the rest of the history.
        if (!isBranchPattern(branch))
            listBranch(branch, reach, call);
    }
}

void RunLister::listBranch(const QString &branch, Reach reach, const Call &call)
{
    const bool byBranch = m_pass.project.abilities.listsByBranch;
    std::vector<RunSpan> spans;
    for (const auto [from, to] : unlistedRanges(m_pass.project, branch)) {
        const bool isHistory = from <= std::max<Time>(*m_marks.wantedFrom, *m_marks.syncedAt - defaultHistory);
        if (!isHistory)
            spans.push_back({{from - listLag, to}, byBranch ? branch : QString()});
        else if (byBranch)
            spans.push_back({{from, to}, branch, reach == Reach::All ? SIZE_MAX : recentRunsOfABranch});
    }
    if (!m_pass.isHalted())
        listSpans(spans, call);
}

bool RunLister::listCurrent(const Call &call)
{
    const size_t problems = m_pass.problems.size();
    if (const auto workflows = m_pass.provider.workflows(call); m_pass.check(workflows, Tr::tr("the workflows"))) {
        const auto before = store::workflows(m_pass.database, m_pass.project.id);
        if (m_pass.check(store::saveWorkflows(m_pass.database, m_pass.project.id, *workflows))
            && store::workflows(m_pass.database, m_pass.project.id).value_or(*workflows) != before.value_or(*workflows))
            m_pass.observer.stored();
    }
    findUnusableWorkflows(call);
    if (m_pass.round.coveredAfter != Time::min() && !m_pass.isHalted()) {
        if (const auto live = m_pass.provider.liveRuns(call); m_pass.check(live, Tr::tr("the runs under way")))
            save(*live);
    }
    return m_pass.problems.size() == problems;
}

void RunLister::findUnusableWorkflows(const Call &call)
{
    std::vector<UnusableWorkflow> all;
    for (const QString &branch : watchedBranches(m_pass.project)) {
        if (isBranchPattern(branch) || m_pass.isHalted())
            continue;
        const Result<std::vector<UnusableWorkflow>> found = m_pass.provider.unusableWorkflows(branch, call);
        if (!m_pass.check(found, Tr::tr("the workflow files")))
            return;
        all.insert(all.end(), found->begin(), found->end());
    }
    if (!m_pass.isHalted())
        m_marks.unusableWorkflows = std::move(all);
}

bool RunLister::listMissing(const Call &call)
{
    std::vector<RunSpan> spans;
    for (const auto [from, to] : m_marks.listed.gapsIn({*m_marks.wantedFrom, *m_marks.syncedAt}))
        spans.push_back({{from, to}});
    if (!spans.empty())
        m_pass.report(SyncProgress::Stage::History);
    m_marks.listingWasCut = !listSpans(spans, call);
    return !m_marks.listingWasCut;
}

void RunLister::sweep(const Call &call)
{
    // Starting from the top each time would never get further than one quota reaches.
    if (m_marks.listingWasCut && !listMissing(call))
        return;
    const Time since = *m_marks.wantedFrom;
    const Time now = *m_marks.syncedAt;
    if (since <= m_pass.round.coveredAfter)
        m_pass.report(SyncProgress::Stage::History);

    const Time changingFrom = std::max<Time>(since, std::min(now, m_marks.sweptAt.value_or(now)) - changeHorizon);
    std::vector<RunSpan> spans = weeksCovering(changingFrom, now);
    const Time weeksFrom = spans.empty() ? now : spans.back().created.from;
    std::erase_if(spans,
                  [&](const RunSpan &week) { return std::max(week.created.from, since) > m_pass.round.coveredAfter; });
    const bool isRelisting = m_marks.relistAt && now >= m_marks.relistAt;
    const std::vector<TimeRange> unlisted = m_marks.listed.gapsIn({since, weeksFrom});
    for (const auto [from, to] : isRelisting ? std::vector<TimeRange>{{since, weeksFrom}} : unlisted)
        std::ranges::copy(doublingSpans(from, to), std::back_inserter(spans));

    m_marks.listingWasCut = !listSpans(spans, call);
    if (m_marks.listingWasCut)
        return;
    m_marks.sweptAt = now;
    m_marks.listedFrom = since;
    if (!unlisted.empty() || isRelisting)
        m_marks.relistAt = unlisted.empty() ? std::nullopt : std::optional(now + 24h);
}

bool RunLister::listSpans(const std::vector<RunSpan> &spans, const Call &call)
{
    std::vector<RunListing> listings =
        inParallel(spans, [&](const RunSpan &span) { return m_pass.provider.runsCreatedIn(span, call); });
    bool isWhole = true;
    for (auto listing = listings.begin(); const RunSpan &span : spans) {
        auto &[runs, isCut, error] = *listing++;
        TimeRange covered{std::max(span.created.from, *m_marks.wantedFrom),
                          std::min(span.created.to, *m_marks.syncedAt)};
        if (isCut)
            covered.from = runs.empty()
                ? covered.to
                : std::max(covered.from, std::ranges::min(runs, {}, &Run::created).created + 1s);
        std::erase_if(runs, [this](const Run &run) { return run.created < *m_marks.wantedFrom; });
        if (error)
            m_pass.note(*error, Tr::tr("older runs"));
        const bool isSaved = save(runs);
        if (isSaved)
            (span.branch.isEmpty() ? m_marks.listed : m_marks.listedOnBranch[span.branch]).add(covered);
        isWhole = isWhole && isSaved && !isCut;
    }
    return isWhole;
}

bool RunLister::settleUnlisted(const std::function<bool(const Run &)> &isWanted, const Call &call)
{
    auto runs = RunReader(m_pass.database, m_pass.project).runs({.subset = RunQuery::Subset::Live});
    if (!m_pass.check(runs))
        return false;
    std::erase_if(*runs, [&](const Run &run) {
        return run.fetchState == FetchState::Gone || m_pass.round.listed.contains(run.id) || !isWanted(run);
    });

    bool isSettled = true;

    const auto replies = inParallel(*runs, [&](const Run &run) { return m_pass.provider.run(run.id, call); });
    for (size_t index = 0; index < replies.size(); ++index) {
        const Result<Run> &reply = replies[index];
        Run &stored = (*runs)[index];
        if (!reply && reply.error().kind == Error::Kind::NotFound) {
            stored.fetchState = FetchState::Gone;
            m_pass.checkSaved(store::saveDetails(m_pass.database, m_pass.project.id, {&stored, 1}));
        } else if (!m_pass.check(reply, Tr::tr("a run under way")) || !save({*reply})) {
            isSettled = false;
        }
    }
    return isSettled;
}

bool RunLister::save(const std::vector<Run> &runs)
{
    for (const Run &run : runs)
        m_pass.round.listed.insert(run.id);
    return runs.empty()
        || m_pass.checkSaved(
            store::saveRuns(m_pass.database, m_pass.project.id, runs, m_pass.project.abilities.reusesRunIds));
}

} // namespace runboard
