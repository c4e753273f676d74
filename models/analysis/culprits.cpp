#include "models/analysis/culprits.h"

#include "models/analysis/jobname.h"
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

bool failedAsGate(const ExplainedRun &run, const Execution &job)
{
    static const QRegularExpression gateName(
        uR"(\b(gate(keeper)?|required|conclusion|alls?[-_ ]?(green|checks|jobs|tests|ok|good|passed|done)|(ci|checks?|tests?|build)[-_ ](ok|passed|success(ful)?|status|results?|complete|done|summary))\b)"_s,
        QRegularExpression::CaseInsensitiveOption);
    // An error in a file is its own.
    if (job.error() && !job.error()->annotation.path.isEmpty())
        return false;
    const DeclaredJob *declared = run.layout->declaration(job.job.name);
    const bool soundsLikeAGate = gateName.match(job.job.name).hasMatch();
    return std::ranges::any_of(run.jobsOf(job.job.attempt), [&](const Execution *other) {
        if (!isFailure(other->outcome) || other == &job)
            return false;
        const QString group = run.layout->groupOf(other->job.name);
        if (declared && group != declared->group)
            return run.layout->waitsFor(declared->group, group);
        if (soundsLikeAGate)
            return !gateName.match(other->job.name).hasMatch();
        // A job is created only once those that it needs have ended.
        const bool cameAfter =
            other->job.completed && job.job.created.value_or(job.job.started.value_or(Time())) >= *other->job.completed;
        const bool ranBriefly = other->job.completed && job.job.started >= other->job.completed && job.runnerTime < 30s;
        return (cameAfter || ranBriefly) && splitJobName(job.job.name).base() != splitJobName(other->job.name).base();
    });
}

} // namespace runboard
