#include "models/analysis/cancellations.h"

#include "models/domain/text.h"

namespace runboard {
namespace {

void addStoppage(Stoppage &sum, const Stoppage &part)
{
    if (!sum.latest.run)
        sum.latest = part.latest;
    sum.cause = part.cause;
    sum.jobs += part.jobs;
    sum.inferred += part.inferred;
    sum.neverStarted += part.neverStarted;
    sum.timeLost += part.timeLost;
    sum.by += part.by;
}

void rankCulprits(QStringList &by)
{
    QHash<QString, int> counts;
    for (const QString &culprit : std::as_const(by))
        ++counts[culprit];
    by.removeDuplicates();
    by.removeAll(QString());
    std::ranges::stable_sort(by, std::greater(), [&](const QString &culprit) { return counts.value(culprit); });
}

} // namespace

std::vector<Stoppage> stoppagesIn(const ExplainedRun &run, const std::vector<const Execution *> &jobs)
{
    std::map<Cause, Stoppage> byCause;
    for (const Execution *job : jobs) {
        if (const auto &stop = job->cancellation)
            addStoppage(byCause[stop->cause],
                        {stop->cause,
                         1,
                         stop->inferred,
                         !job->job.hadRunner,
                         job->timeLost(),
                         {job->culprit ? run.find(*job->culprit)->label() : stop->by},
                         {&run, job}});
    }
    std::vector<Stoppage> stoppages;
    for (auto &[cause, stoppage] : byCause) {
        rankCulprits(stoppage.by);
        stoppages.push_back(std::move(stoppage));
    }
    std::ranges::stable_sort(stoppages, std::greater(), &Stoppage::jobs);
    return stoppages;
}

std::vector<CancellationGroup> groupCancellations(std::span<const RunPtr> runs)
{
    std::map<Cause, CancellationGroup> byCause;
    for (const RunPtr &run : runs) {
        std::vector<const Execution *> jobs;
        jobs.reserve(run->executions.size());
        for (const Execution &job : run->executions)
            jobs.push_back(&job);
        std::vector<Stoppage> stoppages = stoppagesIn(*run, jobs);
        if (run->outcome == Outcome::Cancelled && jobs.empty() && run->hasAllJobs())
            stoppages.push_back({.latest = {run.get()}});
        for (const Stoppage &stoppage : stoppages) {
            addStoppage(byCause[stoppage.cause].total, stoppage);
            byCause[stoppage.cause].runs.push_back(stoppage);
        }
    }
    std::vector<CancellationGroup> groups;
    for (auto &[cause, group] : byCause) {
        rankCulprits(group.total.by);
        groups.push_back(std::move(group));
    }
    std::ranges::stable_sort(groups, std::greater(),
                             [](const CancellationGroup &group) { return group.total.timeLost; });
    return groups;
}

QString culpritsText(const Stoppage &stoppage)
{
    QStringList names = stoppage.by;
    if (stoppage.cause == Cause::User) {
        for (QString &name : names)
            name.prepend(u'@');
    }
    return printable(listOf(names, 2));
}

} // namespace runboard
