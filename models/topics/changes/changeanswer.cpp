#include "models/topics/changes/changeanswer.h"

#include "models/analysis/judge/waitstate.h"
#include "models/topics/changes/pulltext.h"
#include "models/topics/problems/failuretext.h"
#include "models/topics/projects/statetext.h"

namespace runboard {

QStringList ChangeAnswer::gaps() const
{
    return gapSentences(change.ruling) + notes;
}

Summary ChangeAnswer::summary() const
{
    const Summary holdUps = holdUpsText(change);
    const QString verdict = change.waitState() == WaitState::Ready ? Tr::tr("Its checks pass.") : QString();
    const bool saysTheSame = !verdict.isEmpty() && !change.isHeldUp() && !change.isOutOfDate();
    return {Tr::tr("%1, %2: %3")
                .arg(scope->project().name, shortened(changeTitle(change.pull), 100),
                     verdict.isEmpty() ? holdUps.headline : verdict),
            sentences(QStringList{verdict.isEmpty() || saysTheSame ? holdUps.detail : holdUps.text()} + notes)};
}

Members ChangeAnswer::members() const
{
    return {{"format", 1},
            {"project", scope->project().name},
            {"commit", change.pull.head},
            {"pull_request", change.pull.isPush() ? Value() : Value(change.pull.number)},
            {"outcome", outcomeKey(change.ruling.outcome())},
            {"gaps", gaps()},
            {"summary", summary().text()},
            {"failures", Value::listOf(failures, failureMembers)}};
}

Result<ChangeAnswer> answerOnChange(Index &index, ProjectId project, const QString &commit, const CommitLook *look,
                                    Time now, std::optional<qint64> pull)
{
    ChangeAnswer answer;
    return index.scope(project, {.since = now - Days(1)}, now)
        .and_then([&](const ScopePtr &scope) {
            answer.scope = scope;
            return pull
                ? index.readiness(scope, {.pull = pull}).map([](const Readiness &readiness) { return *readiness.pull; })
                : index.change(scope, commit, look);
        })
        .and_then([&](PullSummary change) {
            return failuresOfChange(index, answer.scope, answer.change = std::move(change));
        })
        .map([&](std::vector<Failure> failures) {
            answer.failures = std::move(failures);
            if (const PullSummary &change = answer.change; !change.missingWorkflows.isEmpty()
                && std::ranges::count(change.ruling.gaps(), Gap::Kind::AwaitedWorkflow, &Gap::kind) == 0)
                answer.notes.append(
                    Tr::tr("Missing, unlike on the commits before: %1.").arg(listOf(change.missingWorkflows)));
            const auto lacksItsLog = [](const Failure &each) {
                return !each.jobs.empty() && each.jobs.front().job->hasUnreadLog();
            };
            if (std::ranges::any_of(answer.failures, lacksItsLog))
                answer.notes.append(Tr::tr(
                    "A failed job's log has not been read, so nothing can excuse it. Most services give logs only with a token."));
            if (!answer.scope->project().marks.sweptAt && answer.change.count(Blame::New) > 0)
                answer.notes.append(
                    Tr::tr("No history is stored yet, so a flake would count as new; “runboard sync” fetches it."));
            return std::move(answer);
        });
}

} // namespace runboard
