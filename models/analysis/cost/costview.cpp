#include "models/analysis/cost/costview.h"

#include "models/analysis/cost/criticalpath.h"

#include "models/domain/base/text.h"
#include <QDateTime>

namespace runboard {

namespace {

Spend &spendOf(std::vector<CostView::Share> &shares, const QString &name)
{
    const auto found = std::ranges::find(shares, name, &CostView::Share::name);
    return (found == shares.end() ? shares.emplace_back(CostView::Share{name}) : *found).spend;
}

} // namespace

void CostView::addUsage(const QString &workflowName, const UsageTally &usage, const JobCostTally &jobs,
                        const Prices &prices)
{
    for (const auto &[key, own] : usage.usage) {
        const auto &[labels, period, event] = key;
        for (Spend *spend :
             {&total, &spendOf(byRunner, labels), &spendOf(byWorkflow, workflowName), &spendOf(byEvent, event)})
            spend->add(own, prices.of(labels, period));
    }
    for (const auto [name, job] : jobs.jobs.asKeyValueRange()) {
        if (!job.usage.empty())
            byJob.push_back({name, workflowName, job.spend(prices)});
    }
}

void CostView::addSpending(const CostView &other, const QString &project)
{
    total.add(other.total);
    for (const auto shares : {&CostView::byRunner, &CostView::byEvent}) {
        for (const Share &share : other.*shares)
            spendOf(this->*shares, share.name).add(share.spend);
    }
    for (const auto shares : {&CostView::byWorkflow, &CostView::byJob}) {
        for (const Share &share : other.*shares)
            (this->*shares).push_back({share.name, dotted({project, share.workflow}), share.spend});
    }
}

void CostView::addSavings(std::vector<Saving> found)
{
    for (Saving &saving : found)
        (saving.kind == Saving::Kind::Matrix && !saving.cover.isAdvisable() ? unadvised : savings)
            .push_back(std::move(saving));
}

void CostView::setPools(const PoolTally &tally, const std::map<QString, Histogram> &waits, TimeRange period)
{
    constexpr int week = PoolTally::hoursInAWeek;
    const qint64 hours = std::chrono::ceil<std::chrono::hours>(period.to - period.from).count();
    const int shift = toLocal(period.to).offsetFromUtc() / 3600;
    for (const auto &[labels, own] : tally.pools) {
        Pool &pool = pools.emplace_back(Pool{labels, waits.contains(labels) ? waits.at(labels) : Histogram()});
        for (const auto &[place, hour] : own) {
            const qint64 times =
                hours / week + qint64((place - PoolTally::hourOf(period.from) + week) % week < hours % week);
            const auto local = size_t((place + shift + week) % week);
            pool.jobsAtOnce.at(local) = double(hour.busy.count()) / 3600 / double(std::max<qint64>(1, times));
            if (hour.jobs > 0)
                pool.queueTimes.at(local) = hour.queueTime / hour.jobs;
        }
    }
    std::ranges::stable_sort(pools, std::greater(), [](const Pool &pool) { return pool.waits.percentile(95); });
}

void CostView::rank()
{
    for (std::vector<Share> *shares : {&byRunner, &byWorkflow, &byJob, &byEvent})
        std::ranges::sort(*shares, {}, [](const Share &share) {
            return std::tuple(-share.spend.usage.runnerTime, QStringView(share.workflow), QStringView(share.name));
        });
    std::ranges::stable_sort(savings, std::greater(), [](const Saving &saving) {
        return std::pair(saving.spend.usage.runnerTime, saving.wait);
    });
}

ExplainedRunPtr typicalAmong(const std::vector<ExplainedRunPtr> &runs, const JobCostTally &tally)
{
    ExplainedRunPtr best;
    double highest = -1;
    for (const ExplainedRunPtr &run : runs) {
        const RunTiming timing(*run, 1);
        if (run->run.attempt > 1 || timing.path().empty())
            continue;
        // By time, so that a gate at the end does not make every path look usual.
        double usual = 0;
        double length = 1;
        for (const RunTiming::Leg &leg : timing.path()) {
            usual += double((leg.queue + leg.work).count()) * tally.jobs.value(leg.job->job.name).timesOnPath;
            length += double((leg.queue + leg.work).count());
        }
        if (usual / length > highest * 1.05) {
            highest = usual / length;
            best = run;
        }
    }
    return best;
}

} // namespace runboard
