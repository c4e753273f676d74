#include "models/topics/changes/pulltext.h"

#include "models/topics/projects/statetext.h"

namespace runboard {

namespace {

QStringList checkHoldUps(const PullSummary &summary)
{
    const QString &base = summary.pull.baseBranch;
    QStringList reasons;
    if (const int fresh = summary.count(Blame::New))
        reasons.append(Tr::tr("%n new failures", nullptr, fresh));
    if (const int hit = summary.count(Blame::Outage))
        reasons.append(summary.isProbably(Blame::Outage)
                           ? Tr::tr("%n failures are probably an outage", nullptr, hit)
                           : Tr::tr("%n failures are an outage, and not your change", nullptr, hit));
    if (const int faults = summary.count(Blame::Runner))
        reasons.append(summary.isProbably(Blame::Runner)
                           ? Tr::tr("%n failures are probably a faulty runner's", nullptr, faults)
                           : Tr::tr("%n failures are a faulty runner's", nullptr, faults));
    if (const int flaky = summary.count(Blame::Flaky))
        reasons.append(summary.isProbably(Blame::Flaky) ? Tr::tr("%n failures are probably flakes", nullptr, flaky)
                                                        : Tr::tr("%n known flakes failed", nullptr, flaky));
    if (const int inherited = summary.count(Blame::Inherited))
        reasons.append((summary.isProbably(Blame::Inherited)
                            ? Tr::tr("Probably inherits %n failures from %1", nullptr, inherited)
                            : summary.onlyInherits() ? Tr::tr("Only inherits %n failures from %1", nullptr, inherited)
                                                     : Tr::tr("%n failures inherited from %1", nullptr, inherited))
                           .arg(summary.pull.branchLabel() == base ? Tr::tr("earlier commits") : base));
    if (std::ranges::any_of(summary.checks,
                            [](const PullCheck &each) { return each.attribution && each.attribution->isFixedOnBase(); })
        && summary.pull.isOpen() && summary.pull.branchLabel() != base)
        reasons.append(Tr::tr("Update your branch, as %1 has had a fix since").arg(base));
    if (const int waiting = summary.count(Outcome::Waiting))
        reasons.append(Tr::tr("%n checks wait for a person", nullptr, waiting));
    if (const int underway = summary.count(Outcome::Running) + summary.count(Outcome::Queued))
        reasons.append(Tr::tr("%n checks still to finish", nullptr, underway));
    if (const int cancelled = summary.count(Outcome::Cancelled))
        reasons.append(Tr::tr("%n checks cancelled", nullptr, cancelled));

    if (summary.ruling.outcome() == Outcome::Failed
        && std::ranges::none_of(summary.checks, isFailure, &PullCheck::outcome))
        reasons.append(Tr::tr("A failure of an earlier commit still stands on its branch"));
    // The checks have told of those that are open.
    for (const QString &gap :
         gapSentences(summary.ruling, {Gap::Kind::Unfinished, Gap::Kind::Cancelled, Gap::Kind::NoResult}))
        reasons.append(gap.chopped(1));
    if (const RunListItem *queued = summary.queueResult(); queued && queued->outcome != Outcome::Passed)
        reasons.append(isUnderway(queued->outcome) ? Tr::tr("In the merge queue")
                                                   : Tr::tr("Its merge-queue run did not pass"));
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

} // namespace

QString pullStateText(const PullRequest &pull)
{
    if (pull.isPush())
        return Tr::tr("No pull request");
    if (pull.isOpen())
        return pull.draft ? Tr::tr("Draft") : Tr::tr("Open");
    return pull.state == PullRequest::State::Merged ? Tr::tr("Merged") : Tr::tr("Closed");
}

QString reviewText(Inspection::Review review)
{
    // In the order of the enum.
    constexpr std::array words{"", QT_TRANSLATE_NOOP("Runboard", "Review required"),
                               QT_TRANSLATE_NOOP("Runboard", "Changes requested"),
                               QT_TRANSLATE_NOOP("Runboard", "Approved")};
    return Tr::tr(words.at(size_t(review)));
}

QString changeTitle(const PullRequest &change)
{
    if (!change.isPush())
        return u"#%1 %2"_s.arg(QString::number(change.number), change.title);
    return change.branch.isEmpty() ? shortHash(change.head)
                                   : Tr::tr("%1 at %2").arg(change.branchLabel(), shortHash(change.head));
}

QString timeLeftText(const PullSummary &change, const Scope &scope)
{
    std::optional<Time> end;
    for (const RunningBuild &build : scope.state.running) {
        if (std::ranges::any_of(change.checks, [&](const PullCheck &each) { return each.check.run == build.run; }))
            end = std::max(end, build.expectedEnd);
    }
    if (!end)
        return {};
    return *end <= scope.now
        ? Tr::tr("taking longer than usual")
        : Tr::tr("about %1 left").arg(roughDurationText(std::max<Seconds>(*end - scope.now, 1min)));
}

QString checksText(const PullSummary &summary)
{
    std::map<Outcome, int> counts;
    for (const PullCheck &check : summary.checks)
        ++counts[check.outcome()];
    QStringList parts;
    for (const auto &[outcome, count] : counts)
        parts.append(Tr::tr("%1 %2").arg(numberText(count), outcomeText(outcome).toLower()));
    return parts.join(u", ");
}

Summary holdUpsText(const PullSummary &summary)
{
    const PullRequest &pull = summary.pull;
    QStringList reasons = checkHoldUps(summary);
    if (pull.isOpen())
        reasons += peopleHoldUps(pull);
    if (summary.checks.empty() && (pull.isInspected() || pull.isPush()))
        reasons.append(Tr::tr("No checks were reported"));
    else if (reasons.isEmpty() && summary.ruling.outcome() != Outcome::Passed)
        reasons.append(Tr::tr("No check has passed"));
    else if (reasons.isEmpty())
        reasons.append(!pull.isOpen()               ? Tr::tr("No check failed")
                           : !summary.isOutOfDate() ? Tr::tr("Nothing holds it up")
                                                    : Tr::tr("Green, but out of date"));
    if (summary.commitsBehind > 0 && summary.outcome() == Outcome::Passed)
        reasons.append(
            Tr::tr("%1 has had %n commits since it was tested", nullptr, summary.commitsBehind).arg(pull.baseBranch));
    for (const Deployment &deployment : summary.failedDeployments()) {
        const bool isCurrent = deployment.commit == pull.head || deployment.commit == pull.mergeCommit;
        reasons.append(
            (isCurrent ? Tr::tr("The %1 deployment failed") : Tr::tr("The %1 deployment failed, on an earlier commit"))
                .arg(deployment.environment));
    }
    for (QString &reason : reasons)
        reason = Tr::tr("%1.").arg(reason);
    const QString headline = reasons.takeFirst();
    return {headline, reasons.join(u' ')};
}

CoverageDiff withNotes(const PullCoverage &coverage, const PullRequest &pull)
{
    CoverageDiff diff = coverage.diff;
    if (coverage.lacksBase)
        diff.notes.append(Tr::tr("No earlier run of %1 has a report to compare with.").arg(pull.baseBranch));
    if (!coverage.earlierCommit.isEmpty())
        diff.notes.append(Tr::tr("It is about an earlier commit, %1.").arg(shortHash(coverage.earlierCommit)));
    if (coverage.mayBeCutShort)
        diff.notes.append(Tr::tr("Some of its jobs failed, so tests may not have run."));
    return diff;
}

} // namespace runboard
