#include "models/analysis/runs/culprits.h"

#include "models/analysis/matrix/jobname.h"
#include "models/domain/text.h"

#include <QRegularExpression>

namespace runboard {
namespace {

/// GitHub names the job by an id: its values joined and stripped, cut short, behind its key or not.
bool hasMatrixId(const Execution &job, const QString &id)
{
    static const QRegularExpression noise(u"[^A-Za-z0-9]"_s);
    const QString values = splitJobName(job.job.name).values.join(QString()).remove(noise);
    const QString wanted = id.section(u'.', -1).remove(noise);
    return !values.isEmpty() && !wanted.isEmpty() && (values.startsWith(wanted) || wanted.startsWith(values));
}

const Execution *failFastCulprit(const ExplainedRun &run, const Execution &victim)
{
    const QString group = run.layout->groupOf(victim.job.name);
    const Execution *best = nullptr;
    const auto distance = [&](const Execution &job) {
        return std::tuple(run.layout->groupOf(job.job.name) != group, !hasMatrixId(job, victim.cancellation->by),
                          job.job.completed);
    };
    for (const Execution &job : run.executions) {
        if (job.job.attempt == victim.job.attempt && isFailure(job.outcome)
            && (!best || distance(job) < distance(*best)))
            best = &job;
    }
    return best;
}

} // namespace

void linkFailFastVictims(ExplainedRun &run)
{
    for (Execution &victim : run.executions) {
        if (!victim.cancellation || victim.cancellation->cause != Cause::FailFast)
            continue;
        if (const Execution *culprit = failFastCulprit(run, victim))
            victim.culprit = culprit->job.id;
    }
}

} // namespace runboard
