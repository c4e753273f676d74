#include "models/analysis/findings/slowdowns.h"

#include "models/domain/runs/statistics.h"

#include "models/analysis/findings/branchfinding.h"
#include <queue>
#include <ranges>

namespace runboard {
namespace {

constexpr size_t fewestOnASide = 6;
constexpr size_t passesCompared = 40;
constexpr size_t passesThatMustHold = 5;
constexpr double leastSeparation = 0.9;

/// For each count, the absolute deviation of the first that many values from their median.
std::vector<Seconds> runningDeviations(const std::vector<Seconds> &values)
{
    std::priority_queue<Seconds> lower;
    std::priority_queue<Seconds, std::vector<Seconds>, std::greater<>> upper;
    // The sum of the upper half, less that of the lower.
    Seconds spread{};
    std::vector<Seconds> deviations{0s};
    for (const Seconds value : values) {
        lower.push(value);
        spread += 2 * lower.top() - value;
        upper.push(lower.top());
        lower.pop();
        if (upper.size() > lower.size()) {
            spread -= 2 * upper.top();
            lower.push(upper.top());
            upper.pop();
        }
        deviations.push_back(lower.size() > upper.size() ? spread + lower.top() : spread);
    }
    return deviations;
}

/// The one with the least absolute deviation.
size_t bestSplit(const std::vector<Seconds> &values)
{
    const std::vector<Seconds> head = runningDeviations(values);
    const std::vector<Seconds> tail = runningDeviations({values.rbegin(), values.rend()});
    return std::ranges::min(std::views::iota(fewestOnASide, values.size() - fewestOnASide + 1), {},
                            [&](size_t split) { return head[split] + tail[values.size() - split]; });
}

Seconds medianOf(std::span<const Seconds> values)
{
    return *median({values.begin(), values.end()});
}

bool isClearRise(Seconds before, Seconds after)
{
    return after * 5 > before * 6 && after - before > 1min;
}

/// The share of pairs in which the later value is the greater.
double separation(std::span<const Seconds> before, std::span<const Seconds> after)
{
    double greater = 0;
    for (const Seconds value : after)
        greater += double(std::ranges::count_if(before, [value](Seconds earlier) { return earlier < value; }));
    return greater / double(before.size() * after.size());
}

bool holdsAsARise(std::span<const Seconds> before, std::span<const Seconds> after)
{
    const std::span<const Seconds> latest = after.last(passesThatMustHold);
    const Seconds usual = std::max(medianOf(before), medianOf(before.last(std::min(before.size(), 2 * fewestOnASide))));
    return isClearRise(usual, medianOf(after)) && isClearRise(usual, medianOf(latest))
        && separation(before, after) >= leastSeparation && separation(before, latest) >= leastSeparation;
}

struct SlowedJob
{
    std::vector<JobRef> passes;
    Rise by;

    Link passNearest(Seconds duration, size_t first, size_t end) const
    {
        return std::ranges::min(std::span(passes).subspan(first, end - first), {},
                                [&](JobRef pass) { return std::chrono::abs(*pass.job->runnerTime - duration); })
            .link();
    }
};

std::optional<SlowedJob> slowedJob(const Observations &observations, const QString &job)
{
    const size_t latest = observations.runCount() - 1;
    std::vector<JobRef> passes;
    std::vector<Seconds> durations;
    size_t firstRecent = 0;
    for (const Observation &observation : observations.upTo(job, latest)) {
        if (observation.failed() || !observation.last || !observation.last->runnerTime)
            continue;
        const ExplainedRun &run = observations.runAt(observation.run);
        passes.push_back({&run, observation.last});
        durations.push_back(*observation.last->runnerTime);
        firstRecent += size_t(run.run.created < observations.runAt(latest).run.created - slowdownIsNewsFor);
    }
    const std::optional<Rise> rise = slowdownIn(durations, firstRecent);
    return rise ? std::optional(SlowedJob{std::move(passes), *rise}) : std::nullopt;
}

} // namespace

std::optional<Rise> slowdownIn(const std::vector<Seconds> &durations, size_t firstRecent)
{
    // A change that is old, or is no rise, can hide a later one.
    for (size_t start = firstRecent - std::min(firstRecent, passesCompared);
         durations.size() >= start + 2 * fewestOnASide;) {
        const size_t split = start + bestSplit({durations.begin() + qsizetype(start), durations.end()});
        const std::span<const Seconds> before =
            std::span(durations).first(split).last(std::min(split - start, passesCompared));
        const std::span<const Seconds> after = std::span(durations).subspan(split);
        if (split >= firstRecent && holdsAsARise(before, after))
            return Rise{split, medianOf(before), medianOf(after)};
        if (split >= firstRecent && !isClearRise(medianOf(after), medianOf(before)))
            break;
        start = split;
    }
    return std::nullopt;
}

std::vector<Finding> slowerFindings(const BranchHistory &branchHistory, const Observations &observations)
{
    const auto newestFirst = std::views::reverse(branchHistory.runs);
    const auto reference = std::ranges::find_if(
        newestFirst, [](const ExplainedRunPtr &run) { return isDecided(run->outcome) && !run->executions.empty(); });
    if (reference == newestFirst.end() || !branchHistory.workflow.active)
        return {};
    std::map<RunId, std::vector<SlowedJob>> byFirstSlow;
    for (const Execution *job : (*reference)->latestJobs()) {
        if (std::optional<SlowedJob> slowed = slowedJob(observations, job->key()))
            byFirstSlow[slowed->passes[slowed->by.split].run->run.id].push_back(std::move(*slowed));
    }

    std::vector<Finding> findings;
    for (auto &[id, slowed] : byFirstSlow) {
        std::ranges::stable_sort(slowed, std::greater(),
                                 [](const SlowedJob &each) { return each.by.after - each.by.before; });
        std::vector<JobMention> jobs;
        std::ranges::transform(slowed, std::back_inserter(jobs),
                               [](const SlowedJob &each) { return each.passes[each.by.split].mention(); });
        const SlowedJob &most = slowed.front();
        const auto &[split, before, after] = most.by;
        const Run &first = most.passes[split].run->run;
        const Run &lastQuick = most.passes[split - 1].run->run;

        const Slowdown facts{before, after, most.passNearest(before, split - fewestOnASide, split),
                             most.passNearest(after, split, most.passes.size())};
        Finding &finding = findings.emplace_back(findingOn(branchHistory, facts, id.value));
        finding.cite(jobs);
        finding.firstBad = first.commit;
        finding.when = first.created;
        finding.lastGood = lastQuick.commit;
        finding.lastGoodAt = lastQuick.created;
        finding.count = int(most.passes.size() - split);
    }
    return findings;
}

QString stepThatGrew(const Job &quick, const Job &slow)
{
    QHash<QString, Seconds> growth;
    Seconds total{};
    for (const auto &[job, sign] : {std::pair(&quick, -1), std::pair(&slow, 1)}) {
        for (const Step &step : job->steps) {
            const Seconds taken = step.started && step.completed ? sign * (*step.completed - *step.started) : 0s;
            growth[step.name] += taken;
            total += taken;
        }
    }
    const auto most = std::max_element(growth.cbegin(), growth.cend());
    return total > 0s && *most * 2 > total ? most.key() : QString();
}

} // namespace runboard
