#include "models/analysis/pulls/pullsummary.h"

#include "models/domain/text.h"

namespace runboard {
namespace {

// In the order of the enum.
constexpr std::array<std::pair<const char *, const char *>, 4> reviewWords{{
    {"", ""},
    {"required", QT_TRANSLATE_NOOP("Runboard", "Review required")},
    {"changes_requested", QT_TRANSLATE_NOOP("Runboard", "Changes requested")},
    {"approved", QT_TRANSLATE_NOOP("Runboard", "Approved")},
}};

QStringList checkHoldUps(const PullSummary &summary)
{
    using Blame = PullCheck::Blame;
    const QString &base = summary.pull.baseBranch;
    QStringList reasons;
    if (const int fresh = summary.count(Blame::New))
        reasons.append(Tr::tr("%n new failure(s)", nullptr, fresh));
    if (const int flaky = summary.count(Blame::Flaky))
        reasons.append(Tr::tr("%n known {flake|flakes} failed", nullptr, flaky));
    if (const int inherited = summary.count(Blame::Inherited))
        reasons.append((summary.onlyInherits() ? Tr::tr("Only inherits %n failure(s) from %1", nullptr, inherited)
                                               : Tr::tr("%n failure(s) inherited from %1", nullptr, inherited))
                           .arg(base));
    if (const int waiting = summary.count(Outcome::Waiting))
        reasons.append(Tr::tr("%n {check waits|checks wait} for a person", nullptr, waiting));
    if (const int underway = summary.count(Outcome::Running) + summary.count(Outcome::Queued))
        reasons.append(Tr::tr("%n check(s) still to finish", nullptr, underway));
    if (const int cancelled = summary.count(Outcome::Cancelled))
        reasons.append(Tr::tr("%n check(s) cancelled", nullptr, cancelled));
    if (const int unknown = summary.count(Outcome::Unknown))
        reasons.append(Tr::tr("%n check(s) with an unknown result", nullptr, unknown));
    return reasons;
}

QStringList peopleHoldUps(const PullRequest &pull)
{
    QStringList reasons;
    if (pull.isInspected() && pull.inspection.conflicts.value_or(false))
        reasons.append(Tr::tr("Conflicts with %1").arg(pull.baseBranch));
    if (const auto review = pull.inspection.review;
        review == Inspection::Review::Required || review == Inspection::Review::ChangesRequested)
        reasons.append(reviewText(review));
    if (pull.draft)
        reasons.append(Tr::tr("Still a draft"));
    return reasons;
}

QStringList deploymentRemarks(const PullSummary &summary)
{
    QStringList remarks;
    QSet<QString> environments;
    for (const Deployment &deployment : summary.deployments) {
        const bool isLatest = !environments.contains(deployment.environment);
        environments.insert(deployment.environment);
        if (!isLatest || !isFailure(deployment.outcome()))
            continue;
        const bool isCurrent = deployment.commit == summary.pull.head || deployment.commit == summary.pull.mergeCommit;
        remarks.append(
            (isCurrent ? Tr::tr("The %1 deployment failed") : Tr::tr("The %1 deployment failed, on an earlier commit"))
                .arg(deployment.environment));
    }
    return remarks;
}

} // namespace

std::optional<Outcome> PullSummary::outcome() const
{
    return checks.empty() ? std::nullopt : std::optional(std::ranges::min(checks, {}, &PullCheck::outcome).outcome());
}

int PullSummary::count(PullCheck::Blame blame) const
{
    return int(std::ranges::count(checks, blame, &PullCheck::blame));
}

int PullSummary::count(Outcome outcome) const
{
    return int(std::ranges::count(checks, outcome, &PullCheck::outcome));
}

bool PullSummary::onlyInherits() const
{
    using enum PullCheck::Blame;
    return count(Inherited) > 0 && count(New) + count(Flaky) == 0;
}

bool PullSummary::isHeldUp() const
{
    return !checkHoldUps(*this).isEmpty() || !peopleHoldUps(pull).isEmpty();
}

QString PullSummary::checksText() const
{
    std::map<Outcome, int> counts;
    for (const PullCheck &check : checks)
        ++counts[check.outcome()];
    QStringList parts;
    for (const auto &[outcome, count] : counts)
        parts.append(Tr::tr("%1 %2").arg(numberText(count), outcomeText(outcome).toLower()));
    return parts.join(u", ");
}

Summary PullSummary::summary() const
{
    QStringList reasons = checkHoldUps(*this);
    if (pull.isOpen())
        reasons += peopleHoldUps(pull);
    if (!pull.isInspected())
        reasons.append(Tr::tr("Not all of its checks have been fetched"));
    else if (checks.empty())
        reasons.append(Tr::tr("No checks were reported"));
    else if (reasons.isEmpty())
        reasons.append(pull.isOpen() ? Tr::tr("Nothing holds it up") : Tr::tr("No check failed"));
    reasons += deploymentRemarks(*this);
    for (QString &reason : reasons)
        reason = Tr::tr("%1.").arg(reason);
    const QString headline = reasons.takeFirst();
    return {headline, reasons.join(u' ')};
}

QString PullSummary::stateText() const
{
    if (pull.isOpen())
        return pull.draft ? Tr::tr("Draft") : Tr::tr("Open");
    return pull.state == PullRequest::State::Merged ? Tr::tr("Merged") : Tr::tr("Closed");
}

QString pullStateKey(PullRequest::State state)
{
    using enum PullRequest::State;
    return state == Open ? u"open"_s : state == Merged ? u"merged"_s : u"closed"_s;
}

QString reviewKey(Inspection::Review review)
{
    return QString::fromLatin1(reviewWords.at(size_t(review)).first);
}

QString reviewText(Inspection::Review review)
{
    return Tr::tr(reviewWords.at(size_t(review)).second);
}

} // namespace runboard
