#include "models/analysis/notices.h"

#include "models/analysis/findings/breakages.h"
#include "models/analysis/findings/findings.h"
#include "models/domain/text.h"

#include <ranges>

namespace runboard {
namespace {

using NoticeKind = Notice::Kind;

constexpr int deadlineWarningDays = 14;
constexpr Days toldRememberedFor(120);
constexpr size_t noticesKept = 200;
constexpr size_t linesInADigest = 5;

bool wasSuperseded(const ExplainedRun &run)
{
    return std::ranges::any_of(run.latestJobs(), [](const Execution *job) {
        return job->cancellation && job->cancellation->cause == Cause::Superseded;
    });
}

/// Without the runs that are no verdict on the branch: those under way, whose jobs fail one by one, and those that
/// were stopped. A re-run stays, as its first attempt was a verdict.
Track settledPart(Track track)
{
    std::erase_if(track.runs, [](const RunPtr &run) {
        return run->run.attempt == 1
            && ((!isDecided(run->outcome) && run->outcome != Outcome::Waiting) || wasSuperseded(*run));
    });
    return track;
}

bool isBroken(const Track &track)
{
    return std::ranges::count(track.findings, Finding::Kind::Broken, &Finding::kind) > 0;
}

QString diagnosisOf(const Finding &finding)
{
    QString text = finding.diagnosis;
    if (finding.jobs.isEmpty()
        || std::ranges::none_of(finding.jobs, [&](const QString &job) { return text.startsWith(job); }))
        text.replace(0, 1, text.left(1).toLower());
    return finding.lastGood.isEmpty() ? text : Tr::tr("%1, since %2").arg(text, shortHash(finding.firstBad));
}

QString endText(const ExplainedRun &run)
{
    switch (run.outcome) {
    case Outcome::Passed:
        return Tr::tr("%1 passed").arg(run.label());
    case Outcome::Failed:
        return Tr::tr("%1 failed").arg(run.label());
    case Outcome::TimedOut:
        return Tr::tr("%1 timed out").arg(run.label());
    default:
        return Tr::tr("%1 ended: %2").arg(run.label(), outcomeText(run.outcome).toLower());
    }
}

class NoticeTaker
{
public:
    NoticeTaker(const Board &board, NoticeLedger &ledger)
        : m_board(board)
        , m_preferences(board.project().preferences)
        , m_ledger(ledger)
        , m_isFirstLook(!ledger.since)
        , m_since(ledger.since.value_or(Time::max()))
    {
    }

    std::vector<Notice> take() &&
    {
        for (const Track &track : m_board.state.tracks)
            judgeBranch(track);
        for (const RunPtr &run : m_board.runs)
            judgeEnd(*run);
        judgeDeployments();
        judgeDeprecations();
        judgeCoverage();
        std::ranges::stable_sort(m_notices, {}, &Notice::kind);
        return std::move(m_notices);
    }

private:
    /// True once for each key.
    bool isUntold(const QString &key)
    {
        return m_ledger.told.insert_or_assign(key.toStdString(), std::chrono::floor<Days>(m_board.now)).second;
    }

    bool wants(NoticeKind kind) const { return !m_preferences.silenced.contains(noticeKindKey(kind)); }
    bool isMuted(const Finding &finding) const { return isMutedIn(m_preferences, finding); }

    void tell(NoticeKind kind, const QString &title, const QString &detail, Outcome outcome, const RunId &run = {})
    {
        if (wants(kind))
            m_notices.push_back({kind, m_board.project().id, m_board.now, shortened(printable(title), 200),
                                 shortened(printable(dotted({m_board.project().name, detail})), 400), run, outcome});
    }

    void tellOfRun(NoticeKind kind, const QString &title, const QString &detail, const ExplainedRun &run)
    {
        if (wants(kind) && isUntold(u"run/"_s + attemptKey(run.run)))
            tell(kind, title, detail, run.outcome, run.run.id);
    }

    void judgeBranch(const Track &whole)
    {
        const Track track = settledPart(whole);
        const auto isPending = [](const RunPtr &run) { return run->run.attempt > 1 && run->run.live; };
        if (track.runs.empty()
            || (!m_isFirstLook && (!track.runs.back()->hasAllJobs() || isPending(track.runs.back()))))
            return;
        const std::vector<Finding> findings = brokenFindings(track);
        QStringList broken;
        for (const Finding &finding : findings)
            broken += finding.jobs.isEmpty() ? QStringList{QString()} : finding.jobs;
        // A failure that has not settled, or a pass that has not been read, is no fix.
        if (broken.isEmpty() && (isBroken(whole) || !LatestResults(track).unreadRuns().empty()))
            return;
        const QStringList before =
            std::exchange(m_ledger.broken[(track.workflow.id + u'/' + track.branch).toStdString()], broken);

        const ExplainedRun &latest = *track.runs.back();
        if (broken.isEmpty() && !before.isEmpty() && !isFailure(latest.outcome) && latest.run.updated > m_since)
            return tellOfFix(track, latest);
        for (const Finding &finding : std::views::reverse(findings)) {
            const auto isNew = [&](const QString &job) { return !before.contains(job); };
            const ExplainedRun &run =
                **std::ranges::find(track.runs, finding.evidence->run, [](const RunPtr &each) { return each->run.id; });
            if (!(finding.jobs.isEmpty() ? isNew({}) : std::ranges::any_of(finding.jobs, isNew))
                || run.run.updated <= m_since || isMuted(finding))
                continue;
            const bool isWorse = !before.isEmpty();
            return tellOfRun(isWorse ? NoticeKind::Worse : NoticeKind::Broken,
                             (isWorse ? Tr::tr("%1 got worse: %2") : Tr::tr("%1 is broken: %2"))
                                 .arg(track.branch, diagnosisOf(finding)),
                             dotted({run.label(), finding.detail}), run);
        }
    }

    void tellOfFix(const Track &track, const ExplainedRun &run)
    {
        const bool othersFail = std::ranges::any_of(m_board.state.tracks, [&](const Track &other) {
            return other.branch == track.branch && other.workflow.id != track.workflow.id && isBroken(other);
        });
        const QString title = othersFail ? Tr::tr("%2 passes again on %1, with %3; other workflows still fail")
                                         : Tr::tr("%1 is fixed: %2 passes again, with %3");
        tellOfRun(NoticeKind::Fixed, title.arg(track.branch, track.workflow.name, run.run.shortCommit()),
                  dotted({run.label(), run.run.title}), run);
    }

    void judgeEnd(const ExplainedRun &run)
    {
        if (run.run.live || run.run.details == Details::JobsDue)
            return;
        if (m_preferences.awaitedRuns.contains(attemptKey(run.run)))
            return tellOfRun(NoticeKind::Awaited, endText(run), dotted({run.run.title, run.summary.text()}), run);
        const PullSummary *own = run.run.pullRequest ? m_board.forge.findPull(*run.run.pullRequest) : nullptr;
        if (!own || m_board.forge.viewer.isEmpty() || own->pull.author != m_board.forge.viewer
            || own->pull.head != run.run.commit || run.run.updated <= m_since || run.outcome == Outcome::Skipped
            || wasSuperseded(run))
            return;
        // A run that was cancelled while it queued has no job to say that a newer one took its place.
        const auto replacesIt = [&](const RunPtr &other) {
            return other->run.workflowId == run.run.workflowId && other->run.number > run.run.number;
        };
        if (run.outcome != Outcome::Cancelled || std::ranges::none_of(own->runs, replacesIt))
            tellOfRun(NoticeKind::OwnPull,
                      Tr::tr("Your pull request #%1: %2").arg(QString::number(own->pull.number), endText(run)),
                      own->onlyInherits() ? own->summary().headline : run.summary.text(), run);
    }

    void judgeDeployments()
    {
        for (const Environment &environment : m_board.forge.environments) {
            const Deployment &latest = environment.history.front();
            // One that was under way at the first look has not been told, and fails later.
            if (!isFailure(latest.outcome()) || !isUntold(u"deployment/"_s + latest.id)
                || latest.updated < m_since - 24h)
                continue;
            const auto run = std::ranges::find_if(m_board.runs, [&](const RunPtr &each) {
                return each->run.commit == latest.commit && isFailure(each->outcome);
            });
            tell(NoticeKind::Deployment,
                 Tr::tr("The %1 deployment failed, at %2").arg(environment.name, shortHash(latest.commit)),
                 dotted({latest.ref, latest.description}), Outcome::Failed,
                 run == m_board.runs.end() ? RunId() : (*run)->run.id);
        }
    }

    void judgeDeprecations()
    {
        const QDate today = toLocal(m_board.now).date();
        QStringList fresh;
        QStringList due;
        for (const Deprecation &item : m_board.deprecations) {
            const auto finding = std::ranges::find(m_board.findings, deprecationKey(item), &Finding::key);
            const auto isOnWatchedBranch = [&](JobRef job) { return isWatched(job.run->run, m_board.project()); };
            if (finding == m_board.findings.end() || std::ranges::none_of(item.seen.jobs(), isOnWatchedBranch))
                continue;
            // A backfill brings up what was there all along.
            const bool isUnknown = isUntold(finding->key);
            const bool becameDue = item.deadline && today.daysTo(*item.deadline) <= deadlineWarningDays
                && isUntold(u"due/"_s + finding->key);
            if (isUnknown && item.seen.firstSeen() > m_since && !finding->muted)
                fresh.append(finding->text);
            else if (becameDue && !isUnknown && !finding->muted)
                due.append(finding->text);
        }
        if (!fresh.isEmpty())
            tell(NoticeKind::Deprecation, Tr::tr("Newly deprecated: %1").arg(fresh.first()), fresh.mid(1).join(u"; "),
                 Outcome::Allowed);
        if (!due.isEmpty())
            tell(NoticeKind::Deprecation, Tr::tr("A deadline is near: %1").arg(due.first()), due.mid(1).join(u"; "),
                 Outcome::Allowed);
    }

    void judgeCoverage()
    {
        for (const Finding &drop : m_board.forge.coverageDrops) {
            if (isUntold(drop.key) && drop.when > m_since && !isMuted(drop))
                tell(NoticeKind::Coverage, drop.text, drop.detail, Outcome::Allowed);
        }
    }

    const Board &m_board;
    const Preferences &m_preferences;
    NoticeLedger &m_ledger;
    bool m_isFirstLook;
    /// On the first look nothing is after it.
    Time m_since;
    std::vector<Notice> m_notices;
};

} // namespace

std::vector<Notice> takeNotices(const Board &board, NoticeLedger &ledger)
{
    if (!board.project().marks.syncedAt)
        return {};
    std::vector<Notice> notices = NoticeTaker(board, ledger).take();
    if (!ledger.since)
        ledger.since = board.now;
    std::erase_if(ledger.told, [&](const auto &entry) { return board.now - entry.second > toldRememberedFor; });
    ledger.history.insert(ledger.history.begin(), notices.begin(), notices.end());
    ledger.history.resize(std::min(ledger.history.size(), noticesKept));
    return notices;
}

Notice digestOf(std::vector<Notice> notices)
{
    std::ranges::stable_sort(notices, {}, &Notice::kind);
    QStringList lines;
    for (const Notice &notice : std::span(notices).first(std::min(notices.size(), linesInADigest)))
        lines.append(Tr::tr("%1: %2").arg(notice.body.section(u" · "_s, 0, 0), notice.title));
    if (notices.size() > linesInADigest)
        lines.append(Tr::tr("and %1 more").arg(notices.size() - linesInADigest));
    return {.kind = notices.front().kind,
            .time = notices.front().time,
            .title = Tr::tr("%n thing(s) happened", nullptr, int(notices.size())),
            .body = lines.join(u'\n'),
            .outcome = notices.front().outcome};
}

} // namespace runboard
