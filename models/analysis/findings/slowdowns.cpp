#include "models/analysis/findings/slowdowns.h"

#include "models/domain/statistics.h"

#include <queue>
#include <unordered_map>

namespace runboard {
namespace {

constexpr size_t fewestOnASide = 6;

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

} // namespace

std::optional<Rise> slowdownIn(const std::vector<Seconds> &durations)
{
    if (durations.size() < 2 * fewestOnASide)
        return std::nullopt;
    const std::vector<Seconds> head = runningDeviations(durations);
    const std::vector<Seconds> tail = runningDeviations({durations.rbegin(), durations.rend()});
    const auto cost = [&](size_t split) { return head[split] + tail[durations.size() - split]; };
    size_t best = fewestOnASide;
    for (size_t split = best; split + fewestOnASide <= durations.size(); ++split) {
        if (cost(split) < cost(best))
            best = split;
    }
    const auto middle = durations.begin() + qsizetype(best);
    const Rise found{best, *median({durations.begin(), middle}), *median({middle, durations.end()})};
    return found.after * 5 > found.before * 6 && found.after - found.before > 1min ? std::optional(found)
                                                                                   : std::nullopt;
}

std::vector<Finding> slowerFindings(const BranchHistory &branchHistory)
{
    std::unordered_map<QString, std::vector<JobRef>> passes;
    const ExplainedRun *reference = nullptr;
    for (const ExplainedRunPtr &run : branchHistory.runs) {
        for (const Execution *job : run->latestJobs()) {
            if (job->outcome == Outcome::Passed && job->runnerTime)
                passes[job->key()].push_back({run.get(), job});
        }
        if (isDecided(run->outcome) && !run->executions.empty())
            reference = run.get();
    }
    if (!reference || !branchHistory.workflow.active)
        return {};

    struct Slowed
    {
        const std::vector<JobRef> *passes;
        Rise by;
    };
    std::map<RunId, std::vector<Slowed>> byFirstSlow;
    for (const Execution *job : reference->latestJobs()) {
        const std::vector<JobRef> &own = passes[job->key()];
        std::vector<Seconds> durations;
        std::ranges::transform(own, std::back_inserter(durations), [](JobRef pass) { return *pass.job->runnerTime; });
        if (const std::optional<Rise> slowdown = slowdownIn(durations))
            byFirstSlow[own[slowdown->split].run->run.id].push_back({&own, *slowdown});
    }

    std::vector<Finding> findings;
    for (auto &[id, slowed] : byFirstSlow) {
        std::ranges::stable_sort(slowed, std::greater(),
                                 [](const Slowed &each) { return each.by.after - each.by.before; });
        std::vector<JobMention> jobs;
        std::ranges::transform(slowed, std::back_inserter(jobs),
                               [](const Slowed &each) { return (*each.passes)[each.by.split].mention(); });
        const auto &[own, by] = slowed.front();
        const Run &first = (*own)[by.split].run->run;

        Finding &finding =
            findings.emplace_back(branchHistory.finding(Slowdown{by.before, by.after, first.title}, id.value));
        finding.cite(jobs);
        finding.firstBad = first.commit;
        finding.when = first.created;
        finding.lastGood = (*own)[by.split - 1].run->run.commit;
        finding.count = int(own->size() - by.split);
        finding.state = QString::number(jobs.size());
    }
    return findings;
}

} // namespace runboard
