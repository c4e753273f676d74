#include "models/monitor/newsfinder.h"

#include "models/analysis/findings/findings.h"
#include "models/store/codehostrecords.h"
#include "models/wording/findingtext.h"
#include "models/wording/noticetext.h"

#include "models/domain/links.h"
#include "models/monitor/noticequeue.h"
#include <ranges>

namespace runboard {

namespace {

using NoticeKind = Notice::Kind;

/// As long as a run can last.
constexpr Days noticeHorizon(35);
constexpr int deadlineWarningDays = 14;
constexpr Days toldRememberedFor(120);

/// All that news is made of.
struct NewsSources
{
    ScopePtr scope;
    std::vector<Finding> findings;
    /// Those that are awaited, and those that the settled states name.
    std::map<RunId, RunBrief> runs;
    std::vector<PullSummary> ownPulls;
    /// Each environment's latest where that failed, with a run that failed on its commit.
    std::vector<std::pair<Deployment, RunId>> failedDeployments;
};

Done addRuns(Index &index, NewsSources &sources)
{
    std::vector<RunId> ids;
    for (const QString &key : sources.scope->project().preferences.awaitedRuns)
        ids.push_back({key.section(u'/', 0, -2)});
    for (const BranchState &branch : sources.scope->state.branches) {
        if (!branch.settled)
            continue;
        ids.push_back(branch.settled->latest);
        for (const Finding &breakage : branch.settled->breakages)
            ids.push_back(breakage.evidence->run);
    }
    return index.briefs(sources.scope->project().id, ids).map([&](const std::vector<RunBrief> &runs) {
        for (const RunBrief &run : runs)
            sources.runs.emplace(run.run.id, run);
    });
}

Done addDeployments(Index &index, NewsSources &sources)
{
    return index.environments(sources.scope, 1).and_then([&](const std::vector<Environment> &environments) -> Done {
        for (const Environment &environment : environments) {
            const Deployment &latest = environment.history.front().deployment;
            if (!isFailure(latest.outcome()))
                continue;
            const Result<RunList> failed = index.runs(
                sources.scope, {{latest.commit}, {Outcome::Failed, Outcome::TimedOut, Outcome::Unstable}}, 1);
            if (!failed)
                return failure(failed.error());
            sources.failedDeployments.emplace_back(latest,
                                                   failed->runs.empty() ? RunId() : failed->runs.front().run.id);
        }
        return {};
    });
}

Result<NewsSources> newsSources(Index &index, ProjectId id, Time now)
{
    NewsSources sources;
    return index.scope(id, {.since = now - noticeHorizon}, now)
        .and_then([&](const ScopePtr &scope) { return index.findings(sources.scope = scope); })
        .and_then([&](std::vector<Finding> findings) {
            sources.findings = std::move(findings);
            const QString &viewer = sources.scope->codeHost.marks.viewer;
            return viewer.isEmpty()
                ? Done()
                : index.forEachPull(
                      sources.scope, [&](const PullSummary &pull) { sources.ownPulls.push_back(pull); }, viewer);
        })
        .and_then([&] { return addRuns(index, sources); })
        .and_then([&] { return addDeployments(index, sources); })
        .map([&] { return std::move(sources); });
}

QString errorSubject(const Finding &breakage)
{
    return u"error/"_s + breakage.error->markKey;
}

/// What the ledger holds for it. An empty name stands for the workflow itself.
QStringList subjectsOf(const Finding &breakage)
{
    QStringList subjects = breakage.jobs.isEmpty() ? QStringList{QString()} : breakage.jobs;
    if (breakage.error)
        subjects.append(errorSubject(breakage));
    return subjects;
}

/// An error that is found in a job that was told of is no news, and nor is one that moves to another shard.
bool isNewBreakage(const Finding &breakage, const QStringList &before)
{
    const auto isKnown = [&](const QString &subject) { return before.contains(subject); };
    if (!breakage.error)
        return !std::ranges::all_of(subjectsOf(breakage), isKnown);
    const bool hasNewJob = !std::ranges::all_of(breakage.jobs, isKnown);
    if (isKnown(errorSubject(breakage)))
        return hasNewJob && breakage.jobs.size() >= before.size();
    return hasNewJob || std::get<Breakage>(breakage.facts).redSince;
}

class NoticeTaker
{
public:
    NoticeTaker(const NewsSources &sources, NoticeLedger &ledger)
        : m_sources(sources)
        , m_scope(*sources.scope)
        , m_preferences(m_scope.project().preferences)
        , m_ledger(ledger)
        , m_isFirstLook(!ledger.since)
        , m_since(ledger.since.value_or(Time::max()))
    {
    }

    std::vector<Notice> take() &&
    {
        for (const BranchState &branch : m_scope.state.branches)
            judgeBranch(branch);
        for (const auto &[id, run] : m_sources.runs) {
            if (hasEnded(run) && isAwaited(run))
                tellOfRun(NoticeKind::Awaited, awaitedRunNotice(run), run);
        }
        for (const PullSummary &pull : m_sources.ownPulls)
            judgeOwnPull(pull);
        judgeOutages();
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
        return m_ledger.told.insert_or_assign(key.toStdString(), std::chrono::floor<Days>(m_scope.now)).second;
    }
    bool wants(NoticeKind kind) const { return !m_preferences.silenced.contains(noticeKindKey(kind)); }
    bool isAwaited(const RunBrief &run) const { return m_preferences.awaitedRuns.contains(attemptKey(run.run)); }
    bool hasEnded(const RunBrief &run) const
    {
        return !run.run.live && run.run.fetchState != FetchState::JobsDue && m_scope.range.contains(run.run.created);
    }

    void tell(NoticeKind kind, const Summary &words, Outcome outcome, const RunId &run = {})
    {
        const Project &project = m_scope.project();
        const auto brief = m_sources.runs.find(run);
        if (wants(kind))
            m_notices.push_back(
                {kind, project.id, m_scope.now, shortened(printable(words.headline), 200),
                 shortened(printable(dotted({project.name, words.detail})), 400), run, outcome, printable(project.name),
                 brief == m_sources.runs.end() ? QString() : ownAddress(project, brief->second.run.url)});
    }

    void tellOfRun(NoticeKind kind, const Summary &words, const RunBrief &run)
    {
        if (wants(kind) && isUntold(u"run/"_s + attemptKey(run.run)))
            tell(kind, words, run.outcome, run.run.id);
    }

    void judgeBranch(const BranchState &branch)
    {
        const std::optional<SettledState> &settled = branch.settled;
        if (!settled || (!m_isFirstLook && settled->isPending) || !m_sources.runs.contains(settled->latest))
            return;
        // A failure that has not settled, or a pass that has not been read, is no fix.
        if (settled->breakages.empty() && (branch.isBroken() || settled->hasUnreadRuns))
            return;
        const std::string key = (branch.workflow.id + u'/' + branch.branch).toStdString();
        QStringList &known = m_ledger.broken[key];
        QStringList &untold = m_ledger.untold[key];
        const QStringList before = std::exchange(known, {});
        const bool wasTold =
            std::ranges::any_of(before, [&](const QString &subject) { return !untold.contains(subject); });

        std::vector<Finding> breakages = settled->breakages;
        std::ranges::stable_sort(breakages, [this](const Finding &left, const Finding &right) {
            return ranksBefore(left, right, m_scope.now);
        });
        for (const Finding &breakage : breakages) {
            QStringList subjects = subjectsOf(breakage);
            const bool isNew = isNewBreakage(breakage, before);
            const bool isNoise = !breakage.confirmed && !withAllFacts(breakage).confirmed
                && std::get<Breakage>(withAllFacts(breakage).facts).isExcused();
            const auto isFresh = [&](const QString &subject) { return !before.contains(subject); };
            // Noise is left for the run that confirms it.
            if (isNew && isNoise)
                subjects.removeIf(isFresh);
            else if (isNew ? !tellOfBreakage(breakage, !before.isEmpty()) : !wasTold)
                std::ranges::copy_if(subjects, std::back_inserter(untold), isFresh);
            known += subjects;
        }
        known.removeDuplicates();
        untold.removeIf([&](const QString &subject) { return !known.contains(subject); });

        const RunBrief &latest = m_sources.runs.at(settled->latest);
        if (breakages.empty() && wasTold && !isFailure(latest.outcome) && latest.run.updated > m_since) {
            const bool othersFail = std::ranges::any_of(m_scope.state.branches, [&](const BranchState &other) {
                return other.branch == branch.branch && other.isBroken();
            });
            tellOfRun(NoticeKind::Fixed, fixNotice(branch, latest.run, othersFail), latest);
        }
    }

    /// With its suspects, and what is known of it and its machine.
    const Finding &withAllFacts(const Finding &breakage) const
    {
        const auto found = std::ranges::find(m_sources.findings, breakage.key, &Finding::key);
        return found == m_sources.findings.end() ? breakage : *found;
    }

    /// Returns whether the user now knows of it.
    bool tellOfBreakage(const Finding &breakage, bool isWorse)
    {
        const NoticeKind kind = isWorse ? NoticeKind::Worse : NoticeKind::Broken;
        const auto run = m_sources.runs.find(breakage.evidence->run);
        const Finding &whole = withAllFacts(breakage);
        if (run == m_sources.runs.end() || run->second.run.updated <= m_since || isMutedIn(m_preferences, breakage)
            || holds(whole.known) || !wants(kind))
            return false;
        // One error in ten workflows is one notice.
        if (breakage.error && !isWorse
            && !isUntold(QStringList{errorSubject(breakage), breakage.branch, breakage.firstBad}.join(u'/')))
            return false;
        tellOfRun(kind, breakageNotice(whole, run->second.run, isWorse), run->second);
        return true;
    }

    void judgeOwnPull(const PullSummary &own)
    {
        for (const RunBrief &run : own.runs) {
            if (!hasEnded(run) || isAwaited(run) || run.run.pullRequest != own.pull.number
                || run.run.commit != own.pull.head || run.run.updated <= m_since || run.outcome == Outcome::Skipped
                || run.wasSuperseded())
                continue;
            // A run that was cancelled while it queued has no job to say that a newer one took its place.
            const auto replacesIt = [&](const RunBrief &other) {
                return other.run.workflowId == run.run.workflowId && other.run.number > run.run.number;
            };
            if (run.outcome != Outcome::Cancelled || std::ranges::none_of(own.runs, replacesIt))
                tellOfRun(NoticeKind::OwnPull, ownPullNotice(own, run), run);
        }
    }

    void judgeOutages()
    {
        std::set<std::string> standing;
        for (const Finding &finding : m_sources.findings) {
            const auto *outage = std::get_if<Outage>(&finding.facts);
            if (!outage || outage->ended)
                continue;
            const QString key = u"outage/"_s + outage->subject();
            standing.insert(key.toStdString());
            // It is the same outage once its logs have been read, or have expired.
            const bool isNew = isUntold(key);
            const QString ofJob = u"outage/"_s + outage->failures.front().key();
            standing.insert(ofJob.toStdString());
            if (isUntold(ofJob) && isNew && !m_isFirstLook && !finding.muted && !holds(finding.known))
                tell(NoticeKind::Outage, findingText(finding), Outcome::Failed, finding.evidence->run);
        }
        std::erase_if(m_ledger.told, [&](const auto &entry) {
            return entry.first.starts_with("outage/") && !standing.contains(entry.first);
        });
    }

    void judgeDeployments()
    {
        for (const auto &[failed, run] : m_sources.failedDeployments) {
            // One that was under way at the first look has not been told, and fails later.
            if (isUntold(u"deployment/"_s + failed.id) && failed.updated >= m_since - 24h)
                tell(NoticeKind::Deployment, deploymentNotice(failed), Outcome::Failed, run);
        }
    }

    void judgeDeprecations()
    {
        const QDate today = toLocal(m_scope.now).date();
        std::vector<Finding> fresh;
        std::vector<Finding> due;
        for (const Finding &finding : m_sources.findings) {
            const auto *topic = std::get_if<DeprecatedTopic>(&finding.facts);
            for (const Deprecation &item : topic ? std::span(topic->items) : std::span<const Deprecation>()) {
                if (!item.wasOnWatchedBranch)
                    continue;
                // A backfill brings up what was there all along.
                const bool isUnknown = isUntold(finding.key);
                const bool becameDue = item.facts.deadline && today.daysTo(*item.facts.deadline) <= deadlineWarningDays
                    && isUntold(u"due/"_s + finding.key);
                if (isUnknown && item.seen.firstSeen > m_since && !finding.muted && !holds(finding.known))
                    fresh.push_back(finding);
                else if (becameDue && !isUnknown && !finding.muted && !holds(finding.known))
                    due.push_back(finding);
            }
        }
        if (!fresh.empty())
            tell(NoticeKind::Deprecation, deprecationsNotice(fresh, false), Outcome::Allowed);
        if (!due.empty())
            tell(NoticeKind::Deprecation, deprecationsNotice(due, true), Outcome::Allowed);
    }

    void judgeCoverage()
    {
        for (const Finding &finding : m_sources.findings) {
            if (finding.kind() == Finding::Kind::Coverage && isUntold(finding.key) && finding.when > m_since
                && !finding.muted && !holds(finding.known))
                tell(NoticeKind::Coverage, findingText(finding), Outcome::Allowed);
        }
    }

    const NewsSources &m_sources;
    const Scope &m_scope;
    const Preferences &m_preferences;
    NoticeLedger &m_ledger;
    bool m_isFirstLook;
    /// On the first look nothing is after it.
    Time m_since;
    std::vector<Notice> m_notices;
};

} // namespace

Result<std::vector<Notice>> takeNotices(Index &index, ProjectId id, Time now, const std::optional<Notice> &extra,
                                        NoticeChannel channel)
{
    const Result<NewsSources> sources = newsSources(index, id, now);
    if (!sources)
        return failure(sources.error());
    const Project &project = sources->scope->project();
    std::vector<Notice> waiting;
    const auto edit = [&](NoticeLedger &ledger) {
        noticequeue::open(ledger, channel);
        std::vector<Notice> notices;
        if (project.marks.syncedAt) {
            notices = NoticeTaker(*sources, ledger).take();
            ledger.since = ledger.since.value_or(now);
        }
        if (extra)
            notices.push_back(*extra);
        std::erase_if(ledger.told, [&](const auto &entry) { return now - entry.second > toldRememberedFor; });
        noticequeue::add(ledger, std::move(notices));
        waiting = noticequeue::waitingIn(ledger, project, channel);
    };
    return index.store().and_then([&](Database *open) { return store::editNoticeLedger(*open, id, edit); }).map([&] {
        return std::move(waiting);
    });
}

} // namespace runboard
