#include "models/analysis/runs/causes.h"

#include "models/analysis/matrix/jobname.h"
#include "models/domain/base/text.h"
#include <QRegularExpression>
#include <map>
#include <set>

namespace runboard {

namespace {

/// A runner takes a while to notice, and the clocks of a service's parts differ.
constexpr auto timeToStop = 2min;
constexpr auto clockSlack = 10s;

void readOwnCause(Execution &execution)
{
    if (execution.outcome != Outcome::Cancelled && !isFailure(execution.outcome))
        return;
    std::optional<Cancellation> &telling = execution.cancellation;
    const auto consider = [&](std::optional<Cause> cause, const QString &by) {
        // A job that failed by itself was not stopped by a cancellation that came after.
        const bool applies =
            cause && (execution.outcome == Outcome::Cancelled || cause == Cause::Timeout || cause == Cause::RunnerLost);
        if (applies && (!telling || cause == Cause::Timeout || telling->cause == Cause::Unknown))
            telling = {*cause, by};
    };
    consider(execution.job.stop.cause, execution.job.stop.by);
    for (const MessagePtr &message : execution.messages)
        consider(message->noise ? std::nullopt : message->cause, message->by);
    if (!telling && execution.outcome == Outcome::TimedOut)
        telling = {Cause::Timeout};
    if (telling && telling->cause == Cause::Timeout)
        execution.outcome = Outcome::TimedOut;
}

void inferSupersession(Execution &execution, const Run &run, std::span<const Run> laterRuns)
{
    // Until the service has been asked, the job may yet turn out to have a cause of its own.
    if (execution.outcome != Outcome::Cancelled || execution.cancellation || !execution.job.annotations)
        return;
    const Time stopped = execution.job.completed.value_or(run.updated);
    // The first that came in time has stopped it.
    const auto successor = std::find_if(laterRuns.rbegin(), laterRuns.rend(), [&](const Run &other) {
        return other.commit != run.commit && other.number > run.number && other.created >= stopped - timeToStop
            && other.created <= stopped + clockSlack;
    });
    if (successor != laterRuns.rend())
        execution.cancellation = {Cause::Superseded, Tr::tr("run %1").arg(successor->number), true};
}

Cancellation sharedCause(const std::vector<Execution> &executions, int attempt)
{
    std::set<Cause> causes;
    std::set<QString> culprits;
    for (const Execution &other : executions) {
        if (other.job.attempt == attempt && other.cancellation) {
            causes.insert(other.cancellation->cause);
            culprits.insert(other.cancellation->by);
        }
    }
    const Cause cause = causes.size() == 1 ? *causes.begin() : Cause::Unknown;
    if (cause != Cause::User && cause != Cause::Superseded && cause != Cause::FailFast)
        return {};
    return {cause, culprits.size() == 1 ? *culprits.begin() : QString(), true};
}

void inferCauses(std::vector<Execution> &executions)
{
    // Executions are in the order of their attempts, so each attempt is judged before any of its jobs gains a cause.
    std::map<int, Cancellation> byAttempt;
    for (Execution &execution : executions) {
        if (execution.outcome != Outcome::Cancelled || execution.cancellation)
            continue;
        const int attempt = execution.job.attempt;
        if (!byAttempt.contains(attempt))
            byAttempt[attempt] = sharedCause(executions, attempt);
        execution.cancellation = byAttempt[attempt];
    }
}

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

void findCauses(ExplainedRun &run, std::span<const Run> laterRuns)
{
    for (Execution &execution : run.executions) {
        readOwnCause(execution);
        inferSupersession(execution, run.run, laterRuns);
    }
    inferCauses(run.executions);
}

TimeRange supersessionWindow(const Run &run)
{
    Time end = run.updated;
    for (const Job &job : run.jobs)
        end = std::max(end, job.completed.value_or(end));
    return {run.created - timeToStop, end + clockSlack + 1s};
}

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
