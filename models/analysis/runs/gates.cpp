#include "models/analysis/runs/gates.h"

#include "models/analysis/matrix/jobname.h"
#include "models/domain/base/text.h"

#include <QRegularExpression>

#include <map>
#include <set>

namespace runboard {

namespace {

/// A gate only looks at the results of others. A job that works for longer has failed by itself, whatever it waited
/// for.
constexpr auto longestGate = 90s;

bool isNamedLikeAGate(const Execution &job)
{
    static const QRegularExpression gateName(
        uR"(\b(gate(keeper)?|required|conclusion|alls?[-_ ]?(green|checks|jobs|tests|ok|good|passed|done)|(ci|checks?|tests?|build)[-_ ](ok|passed|success(ful)?|status|results?|complete|done|summary))\b)"_s,
        QRegularExpression::CaseInsensitiveOption);
    return gateName.match(job.job.name).hasMatch();
}

/// The jobs of one attempt that could have stopped a gate.
struct GateCauses
{
    std::set<QString> groups;
    /// Of those that are not named like a gate, the first to end.
    const Execution *firstFailed = nullptr;
    const Execution *firstCancelled = nullptr;
};

GateCauses gateCausesIn(const ExplainedRun &run, int attempt)
{
    GateCauses causes;
    for (const Execution *job : run.jobsOf(attempt)) {
        if (!isFailure(job->outcome) && job->outcome != Outcome::Cancelled)
            continue;
        causes.groups.insert(run.layout->groupOf(job->job.name));
        const Execution *&first = isFailure(job->outcome) ? causes.firstFailed : causes.firstCancelled;
        if ((!first || job->job.completed < first->job.completed) && !isNamedLikeAGate(*job))
            first = job;
    }
    return causes;
}

bool failedAsGate(const ExplainedRun &run, const Execution &job, const GateCauses &causes)
{
    // An error in a file is its own.
    if (job.runnerTime > longestGate || (job.error() && !job.error()->annotation.path.isEmpty()))
        return false;
    if (const DeclaredJob *declared = run.layout->declaration(job.job.name)) {
        const auto isAwaited = [&](const QString &group) {
            return group != declared->group && run.layout->waitsFor(declared->group, group);
        };
        if (!declared->needs.isEmpty() && std::ranges::any_of(causes.groups, isAwaited))
            return true;
        // The file does not show what the jobs of a called workflow wait for among themselves.
        if (declared->family == declared->group)
            return false;
    }
    const auto endedAfter = [&](const Execution *other) { return other && other->job.completed <= job.job.completed; };
    if (isNamedLikeAGate(job))
        return endedAfter(causes.firstFailed) || endedAfter(causes.firstCancelled);
    // GitHub creates a job only once those that it needs have ended.
    const Execution *failed = causes.firstFailed;
    return failed && failed->job.completed && job.job.created >= failed->job.completed
        && job.job.attempt == failed->job.attempt
        && splitJobName(job.job.name).base() != splitJobName(failed->job.name).base();
}

} // namespace

void markGates(ExplainedRun &run)
{
    std::map<int, GateCauses> byAttempt;
    for (Execution &job : run.executions) {
        if (job.outcome != Outcome::Failed)
            continue;
        const auto [causes, isNew] = byAttempt.try_emplace(job.job.attempt);
        if (isNew)
            causes->second = gateCausesIn(run, job.job.attempt);
        if (failedAsGate(run, job, causes->second))
            job.outcome = Outcome::Gated;
    }
}

} // namespace runboard
