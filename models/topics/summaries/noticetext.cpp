#include "models/topics/summaries/noticetext.h"

#include "models/topics/changes/pulltext.h"
#include "models/topics/jobs/runtext.h"
#include "models/topics/problems/findingtext.h"

namespace runboard {

namespace {

constexpr size_t linesInADigest = 5;

QString endText(const RunListItem &run)
{
    switch (run.outcome) {
    case Outcome::Passed:
        return Tr::tr("%1 passed").arg(run.run.label());
    case Outcome::Failed:
        return Tr::tr("%1 failed").arg(run.run.label());
    case Outcome::TimedOut:
        return Tr::tr("%1 timed out").arg(run.run.label());
    default:
        return Tr::tr("%1 ended: %2").arg(run.run.label(), outcomeText(run.outcome).toLower());
    }
}

Summary breakageNotice(const Finding &breakage, const Run &run, bool isWorse)
{
    const QString title = isWorse ? Tr::tr("%1 got worse: %2")
        : breakage.confirmed      ? Tr::tr("%1 is broken: %2")
                                  : Tr::tr("%1 failed once: %2");
    const bool lacksItsError = breakage.error && breakage.tests.isEmpty();
    return {title.arg(breakage.branch, diagnosisText(breakage)),
            dotted({run.label(), lacksItsError ? shortened(breakage.error->headline(), 160) : QString(),
                    findingText(breakage).detail})};
}

Summary fixNotice(const BranchState &branch, const Run &run, bool othersFail)
{
    const QString title = (othersFail ? Tr::tr("%2 passes again on %1; other workflows still fail")
                                      : Tr::tr("%1 is fixed: %2 passes again"))
                              .arg(branch.branch, branch.workflow.name);
    // No commit is thanked for the end of a single failure, or for a pass of the same code.
    const bool isOwedToIt = std::ranges::any_of(branch.findings, [&](const Finding &finding) {
        const auto *fix = std::get_if<Fix>(&finding.facts);
        return fix && fix->commit == run.commit && !fix->tookARetry;
    });
    return {title,
            dotted({run.label(), isOwedToIt ? Tr::tr("with %1 “%2”").arg(run.shortCommit(), run.title) : QString()})};
}

Summary ownChangeNotice(const PullSummary &change, const QString &error)
{
    const QString subject = change.pull.isPush() ? Tr::tr("Your push to %1").arg(change.pull.branch)
                                                 : Tr::tr("Your pull request #%1").arg(change.pull.number);
    const WaitState state = change.waitState();
    if (state == WaitState::HasNewFailure)
        return {Tr::tr("%1 has a new failure").arg(subject), error};
    if (state == WaitState::Ready)
        return {Tr::tr("%1 has passed").arg(subject), holdUpsText(change).text()};
    return {(state == WaitState::Excused ? Tr::tr("%1 is red, through no fault of its own")
                                         : Tr::tr("%1 has ended without passing"))
                .arg(subject),
            holdUpsText(change).text()};
}

Summary deploymentNotice(const Deployment &failed)
{
    return {Tr::tr("The %1 deployment failed, at %2").arg(failed.environment, shortHash(failed.commit)),
            dotted({failed.ref, failed.description})};
}

Summary deprecationsNotice(std::span<const Finding> findings, bool areDue)
{
    QStringList texts;
    for (const Finding &finding : findings)
        texts.append(findingText(finding).headline);
    return {(areDue ? Tr::tr("A deadline is near: %1") : Tr::tr("Newly deprecated: %1")).arg(texts.first()),
            texts.mid(1).join(u"; ")};
}

Summary wordsOf(const News &news, const RunListItem &run, const NewsSources &sources)
{
    if (const auto *finding = std::get_if<Finding>(&news.subject)) {
        if (finding->kind() != Finding::Kind::Broken)
            return findingText(*finding);
        return breakageNotice(*finding, run.run, news.kind == Notice::Kind::Worse);
    }
    if (const auto *fix = std::get_if<News::Fix>(&news.subject))
        return fixNotice(fix->branch, run.run, fix->othersFail);
    if (const auto *pull = std::get_if<PullSummary>(&news.subject))
        return ownChangeNotice(*pull, sources.ownErrors.value(pull->pull.head));
    if (const auto *deployment = std::get_if<Deployment>(&news.subject))
        return deploymentNotice(*deployment);
    if (const auto *deprecations = std::get_if<News::Deprecations>(&news.subject))
        return deprecationsNotice(deprecations->findings, deprecations->areDue);
    return {endText(run), dotted({run.run.title, summaryText(run.summary).text()})};
}

} // namespace

Notice noticeOf(const News &news, const NewsSources &sources)
{
    const Project &project = sources.scope->project();
    const RunListItem run = sources.runs.contains(news.run) ? sources.runs.at(news.run) : RunListItem();
    const Summary words = wordsOf(news, run, sources);
    Notice notice{news.kind,
                  project.id,
                  sources.scope->now,
                  shortened(printable(words.headline), 200),
                  shortened(printable(dotted({project.name, words.detail})), 400),
                  news.run,
                  news.outcome,
                  printable(project.name),
                  ownAddress(project, run.run.url)};
    if (const auto *finding = std::get_if<Finding>(&news.subject))
        notice.problem = finding->key;
    else if (const auto *deprecations = std::get_if<News::Deprecations>(&news.subject))
        notice.problem = deprecations->findings.front().key;
    return notice;
}

Notice digestOf(std::vector<Notice> notices)
{
    std::ranges::stable_sort(notices, {}, &Notice::kind);
    QStringList lines;
    for (const Notice &notice : std::span(notices).first(std::min(notices.size(), linesInADigest)))
        lines.append(Tr::tr("%1: %2").arg(notice.projectName, notice.title));
    if (notices.size() > linesInADigest)
        lines.append(Tr::tr("and %1 more").arg(notices.size() - linesInADigest));
    return {.kind = notices.front().kind,
            .time = notices.front().time,
            .title = Tr::tr("%n things happened", nullptr, int(notices.size())),
            .body = lines.join(u'\n'),
            .outcome = notices.front().outcome};
}

} // namespace runboard
