#include "models/analysis/runs/causes.h"

#include "models/domain/text.h"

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
        execution.cancellation = {Cause::Superseded, u"#%1"_s.arg(successor->number), true};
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

} // namespace runboard
