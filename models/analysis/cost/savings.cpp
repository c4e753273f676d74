#include "models/analysis/cost/savings.h"

#include "models/analysis/cost/criticalpath.h"
#include "models/analysis/cost/matrixsaving.h"
#include "models/analysis/findings/findings.h"
#include "models/domain/base/text.h"

#include <ranges>

namespace runboard {

namespace {

using UsageKind = JobCostTally::Kind;

constexpr Seconds smallestSaving = 10min;
constexpr int fewestPassesForALimit = 5;

/// A part of an execution is not rounded.
void addPart(Spend &spend, Seconds time, std::optional<double> price)
{
    spend.add(Usage{time, std::chrono::round<std::chrono::minutes>(time).count()}, price);
}

/// `dropped` are the jobs whose time another saving has counted.
Saving supersededRuns(const WorkflowCosts &costs, const Prices &prices, const QStringList &dropped)
{
    Saving saving{.kind = Saving::Kind::Superseded};
    std::map<std::pair<QString, Trigger>, const RunOutline *> later;
    for (const RunOutline &run : std::views::reverse(costs.runs)) {
        // Only these test their branch's latest commit. A comment or a person asks for each run anew.
        const bool followsPushes = run.trigger == Trigger::Push || run.trigger == Trigger::PullRequest;
        if (run.isWatched || !run.isInView || !followsPushes)
            continue;
        const RunOutline *next = std::exchange(later[{run.branch, run.trigger}], &run);
        if (!next || next->commit == run.commit || !isDecided(run.outcome)
            || next->created >= run.created + run.duration)
            continue;
        const Seconds before = saving.spend.usage.runnerTime;
        for (const auto &[job, labels, pricePeriod, from, to] : run.load().stretches) {
            if (!dropped.contains(job))
                addPart(saving.spend, std::max(0s, to - std::max(from, next->created - run.created)),
                        prices.of(labels, pricePeriod));
        }
        saving.count += int(saving.spend.usage.runnerTime > before);
        saving.evidence = saving.evidence.value_or(Link{run.id});
    }
    return saving;
}

/// Of the jobs that were stopped after over three times their longest pass. Twice that pass is taken as the limit.
Saving longTimeouts(const WorkflowCosts &costs, const Prices &prices)
{
    Saving saving{.kind = Saving::Kind::Timeout};
    std::vector<std::pair<Seconds, QString>> worst;
    for (const auto [name, job] : costs.jobs.jobs.asKeyValueRange()) {
        const Seconds limit = std::max<Seconds>(10min, std::chrono::ceil<std::chrono::minutes>(2 * job.longestPass));
        Seconds saved{};
        if (job.passes >= fewestPassesForALimit) {
            for (const auto &[time, count] : job.stops.bars()) {
                if (time > 3 * job.longestPass && time > limit) {
                    saved += (time - limit) * count;
                    saving.count += int(count);
                }
            }
        }
        if (saved == 0s)
            continue;
        const Spend stopped = job.spend(prices, {UsageKind::Stopped});
        addPart(saving.spend, saved,
                stopped.unpricedTime > 0s ? std::nullopt
                                          : std::optional(stopped.usd / double(stopped.usage.billedMinutes)));
        worst.emplace_back(-saved, name);
        if (worst.back() == std::ranges::min(worst))
            std::tie(saving.length, saving.advised) = std::pair(job.longestPass, limit);
    }
    std::ranges::sort(worst);
    std::ranges::copy(std::views::values(worst), std::back_inserter(saving.jobs));
    return saving;
}

Saving longRedSchedule(const WorkflowCosts &costs, const SavingContext &context)
{
    Saving saving{.kind = Saving::Kind::AlwaysRed, .length = Seconds::max()};
    for (const BranchState &branch : context.state.branches) {
        if (branch.workflow.id == costs.workflow.id && branch.rhythm) {
            for (const Finding &finding : branch.findings) {
                if (!isOldBreakage(finding, context.now))
                    continue;
                saving.jobs += finding.jobs;
                saving.length = std::min(
                    saving.length, context.now - std::get<Breakage>(finding.facts).redSince.value_or(finding.when));
                saving.evidence = finding.evidence;
            }
        }
    }
    saving.jobs.removeDuplicates();
    for (const QString &job : std::as_const(saving.jobs))
        saving.spend.add(costs.jobs.jobs.value(job).spend(context.prices, {UsageKind::ScheduledFailure}));
    return saving;
}

Saving flakeReruns(const WorkflowCosts &costs, const Prices &prices)
{
    Saving saving{.kind = Saving::Kind::Flakes, .count = costs.jobs.runsWithFlakeReruns};
    std::vector<std::pair<Seconds, QString>> worst;
    for (const auto [name, job] : costs.jobs.jobs.asKeyValueRange()) {
        const Spend own = job.spend(prices, {UsageKind::FlakeRerun});
        saving.spend.add(own);
        if (own.usage.runnerTime > 0s)
            worst.emplace_back(-own.usage.runnerTime, name);
    }
    std::ranges::sort(worst);
    std::ranges::copy(std::views::values(worst), std::back_inserter(saving.jobs));
    return saving;
}

Saving unevenShards(const WorkflowCosts &costs)
{
    Saving best{.kind = Saving::Kind::Shards};
    if (!costs.typical)
        return best;
    const ExplainedRun &run = *costs.typical;
    for (const RunTiming timing(run, 1); const RunTiming::Leg &leg : timing.path()) {
        const auto position = run.layout->find(leg.job->job.name);
        const qsizetype axis = position ? position->matrix->axes.indexOf(shardAxis) : -1;
        if (axis < 0)
            continue;
        const auto withoutShard = [axis](QStringList values) {
            values.removeAt(axis);
            return values;
        };
        Saving saving{.kind = Saving::Kind::Shards,
                      .jobs = {leg.job->job.name},
                      .length = costs.jobs.jobs.value(leg.job->job.name).usualPass(),
                      .evidence = JobRef{&run, leg.job}.link()};
        for (const Matrix::Entry &entry : position->matrix->entries) {
            // A shard that never passes says nothing about its share of the tests.
            if (withoutShard(entry.values) == withoutShard(position->entry->values)
                && (entry.jobName == saving.jobs.first() || costs.jobs.jobs.value(entry.jobName).passes > 0)) {
                saving.advised += costs.jobs.jobs.value(entry.jobName).usualPass();
                ++saving.outOf;
            }
        }
        saving.advised /= saving.outOf;
        saving.wait = saving.length - saving.advised;
        if (saving.wait >= std::max<Seconds>({1min, saving.length / 6, best.wait}))
            best = saving;
    }
    return best;
}

} // namespace

QString savingKindKey(Saving::Kind kind)
{
    constexpr std::array keys{"matrix", "superseded", "timeout", "always-red", "flakes", "shards"};
    return QString::fromLatin1(keys.at(size_t(kind)));
}

std::vector<Saving> savingsOf(const WorkflowCosts &costs, const SavingContext &context)
{
    const std::optional<Saving> matrix = matrixSavingOf(costs, context);
    std::vector<Saving> savings{supersededRuns(costs, context.prices, matrix ? matrix->jobs : QStringList()),
                                longTimeouts(costs, context.prices), longRedSchedule(costs, context),
                                flakeReruns(costs, context.prices), unevenShards(costs)};
    std::erase_if(savings, [](const Saving &saving) {
        return saving.spend.usage.runnerTime < smallestSaving && saving.wait == 0s;
    });
    for (Saving &saving : savings)
        saving.workflow = costs.workflow.name;
    if (matrix)
        savings.push_back(*matrix);
    return savings;
}

} // namespace runboard
