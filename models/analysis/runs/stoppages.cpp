#include "models/analysis/runs/stoppages.h"

#include <map>

namespace runboard {

namespace {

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

void Stoppage::addCounts(const Stoppage &other)
{
    jobs += other.jobs;
    inferred += other.inferred;
    neverStarted += other.neverStarted;
    timeLost += other.timeLost;
}

std::vector<Stoppage> stoppagesIn(const ExplainedRun &run, const std::vector<const Execution *> &jobs)
{
    std::map<Cause, Stoppage> byCause;
    for (const Execution *job : jobs) {
        if (!job->cancellation)
            continue;
        const Cause cause = job->cancellation->cause;
        Stoppage &stoppage = byCause[cause];
        if (!stoppage.first)
            stoppage = {.cause = cause, .first = JobRef{&run, job}.mention()};
        stoppage.addCounts({cause, 1, job->cancellation->inferred, !job->job.hadRunner, job->timeLost()});
        stoppage.by.append(culpritOf(run, *job));
    }
    std::vector<Stoppage> stoppages;
    for (auto &[cause, stoppage] : byCause) {
        rankCulprits(stoppage.by);
        stoppages.push_back(std::move(stoppage));
    }
    std::ranges::stable_sort(stoppages, std::greater(), &Stoppage::jobs);
    return stoppages;
}

QString culpritOf(const ExplainedRun &run, const Execution &job)
{
    return job.culprit ? run.find(*job.culprit)->label() : job.cancellation->by;
}

} // namespace runboard
