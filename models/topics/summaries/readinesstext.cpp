#include "models/topics/summaries/readinesstext.h"

#include "models/topics/changes/pulltext.h"
#include "models/topics/jobs/runtext.h"
#include "models/topics/projects/statetext.h"

namespace runboard {

Summary readinessText(const Readiness &readiness)
{
    if (readiness.commit.isEmpty())
        return {printable(Tr::tr("No run of %1 is stored.").arg(readiness.branch))};
    const QString hash = shortHash(readiness.commit);
    const QString subject = readiness.pull ? u'#' + QString::number(readiness.pull->pull.number)
        : readiness.branch.isEmpty()       ? hash
                                           : Tr::tr("%1 at %2").arg(readiness.branch, hash);

    QString headline = (readiness.pull ? Tr::tr("The checks of %1 pass.") : Tr::tr("%1 is ready.")).arg(subject);
    if (readiness.outcome() == Outcome::Failed)
        headline = Tr::tr("%1 is blocked by %2.").arg(subject, listOf(readiness.namesOf(isFailure)));
    else if (readiness.outcome() != Outcome::Passed)
        headline = Tr::tr("Whether %1 is ready is not known yet.").arg(subject);
    const auto passed = int(readiness.namesOf([](Outcome outcome) { return outcome == Outcome::Passed; }).size());
    return {printable(headline),
            printable(sentences(
                {readiness.pull
                     ? holdUpsText(*readiness.pull).text()
                     : sentences(gapSentences(readiness.ruling,
                                              readiness.outcome() == Outcome::Failed ? QList{Gap::Kind::UnreadChecks}
                                                                                     : QList<Gap::Kind>())
                                 << Tr::tr("%n workflows passed on it.", nullptr, passed)),
                 readiness.missingWorkflows.isEmpty()
                         || std::ranges::count(readiness.ruling.gaps(), Gap::Kind::AwaitedWorkflow, &Gap::kind) > 0
                     ? QString()
                     : Tr::tr("Missing, unlike on the commits before: %1.").arg(listOf(readiness.missingWorkflows)),
                 readiness.title.isEmpty() ? QString() : Tr::tr("“%1”").arg(shortened(readiness.title, 80))}))};
}

QString resultText(const WorkflowResult &result)
{
    if (!result.run)
        return {};
    const QString summary = summaryText(result.run->summary).headline;
    return result.isOfEarlierCommit ? Tr::tr("On an earlier commit, %1: %2").arg(result.run->run.shortCommit(), summary)
                                    : summary;
}

} // namespace runboard
