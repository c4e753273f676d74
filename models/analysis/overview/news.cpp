#include "models/analysis/overview/news.h"

#include "models/analysis/findings/findings.h"
#include <set>
#include <utility>

namespace runboard {

namespace {

using NoticeKind = Notice::Kind;

constexpr int deadlineWarningDays = 14;
constexpr Days notifiedRememberedFor(120);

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

/// An error that is found in a job that was notified is no news, and nor is one that moves to another shard.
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

class NewsFinder
{
public:
    NewsFinder(const NewsSources &sources, NoticeLedger &ledger)
        : m_sources(sources)
        , m_scope(*sources.scope)
        , m_preferences(m_scope.project().preferences)
        , m_ledger(ledger)
        , m_isFirstLook(!ledger.since)
        , m_since(ledger.since.value_or(Time::max()))
    {
    }

    std::vector<News> find() &&
    {
        for (const BranchState &branch : m_scope.state.branches)
            judgeBranch(branch);
        for (const auto &[id, run] : m_sources.runs) {
            if (hasEnded(run) && isAwaited(run))
                addOfRun(NoticeKind::Awaited, {}, run);
        }
        for (const PullSummary &pull : m_sources.ownPulls)
            judgeOwnChange(pull);
        judgeOutages();
        judgeDeployments();
        judgeDeprecations();
        judgeCoverage();
        std::ranges::stable_sort(m_news, {}, &News::kind);
        return std::move(m_news);
    }

private:
    /// True once for each key.
    bool isFirstMention(const QString &key)
    {
        return m_ledger.told.insert_or_assign(key.toStdString(), std::chrono::floor<Days>(m_scope.now)).second;
    }
    bool wants(NoticeKind kind) const { return !m_preferences.silenced.contains(noticeKindKey(kind)); }
    bool isAwaited(const RunListItem &run) const { return m_preferences.awaitedRuns.contains(attemptKey(run.run)); }
    bool hasEnded(const RunListItem &run) const
    {
        return !run.run.live && run.run.fetchState != FetchState::JobsDue && m_scope.range.contains(run.run.created);
    }

    void add(const News &news)
    {
        if (wants(news.kind))
            m_news.push_back(news);
    }

    void addOfRun(NoticeKind kind, const decltype(News::subject) &subject, const RunListItem &run)
    {
        if (wants(kind) && isFirstMention(u"run/"_s + attemptKey(run.run)))
            add({kind, subject, run.outcome, run.run.id});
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
        QStringList &unnotified = m_ledger.untold[key];
        const QStringList before = std::exchange(known, {});
        const bool wasNotified =
            std::ranges::any_of(before, [&](const QString &subject) { return !unnotified.contains(subject); });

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
            else if (isNew ? !addBreakage(breakage, !before.isEmpty()) : !wasNotified)
                std::ranges::copy_if(subjects, std::back_inserter(unnotified), isFresh);
            known += subjects;
        }
        known.removeDuplicates();
        unnotified.removeIf([&](const QString &subject) { return !known.contains(subject); });

        const RunListItem &latest = m_sources.runs.at(settled->latest);
        if (breakages.empty() && wasNotified && !isFailure(latest.outcome) && latest.run.updated > m_since) {
            const bool othersFail = std::ranges::any_of(m_scope.state.branches, [&](const BranchState &other) {
                return other.branch == branch.branch && other.isBroken();
            });
            addOfRun(NoticeKind::Fixed, News::Fix{branch, othersFail}, latest);
        }
    }

    /// With its suspects, and what is known of it and its machine.
    const Finding &withAllFacts(const Finding &breakage) const
    {
        const auto found = std::ranges::find(m_sources.findings, breakage.key, &Finding::key);
        return found == m_sources.findings.end() ? breakage : *found;
    }

    /// Returns whether the user now knows of it.
    bool addBreakage(const Finding &breakage, bool isWorse)
    {
        const NoticeKind kind = isWorse ? NoticeKind::Worse : NoticeKind::Broken;
        const auto run = m_sources.runs.find(breakage.evidence->run);
        const Finding &whole = withAllFacts(breakage);
        if (run == m_sources.runs.end() || run->second.run.updated <= m_since || isMutedIn(m_preferences, breakage)
            || holds(whole.known) || !wants(kind))
            return false;
        // One error in ten workflows is one notice.
        if (breakage.error && !isWorse
            && !isFirstMention(QStringList{errorSubject(breakage), breakage.branch, breakage.firstBad}.join(u'/')))
            return false;
        addOfRun(kind, whole, run->second);
        return true;
    }

    /// Once for its first new failure, and once more when all has ended without one.
    void judgeOwnChange(const PullSummary &own)
    {
        const WaitState state = own.waitState();
        std::vector<const RunListItem *> atHead;
        for (const RunListItem &run : own.runs) {
            if (std::ranges::any_of(own.checks, [&](const PullCheck &each) { return each.check.run == run.run.id; }))
                atHead.push_back(&run);
        }
        if (state == WaitState::Pending || atHead.empty() || !own.pull.isOpen())
            return;
        const auto isLatelyChanged = [this](const RunListItem *run) {
            return run->run.live || run->run.updated > m_since;
        };
        const auto isSuperseded = [](const RunListItem *run) { return run->wasSuperseded(); };
        const auto isOwn = [](const PullCheck &each) { return each.blame() == Blame::New && each.link; };
        const auto failed = std::ranges::find_if(own.checks, isOwn);
        // Without its log a failure is new only for want of a reason.
        if (failed != own.checks.end() && m_sources.awaitedLogs.contains(own.pull.head))
            return;

        const QString key = u"own/%1/%2"_s.arg(own.pull.head, QString::number(int(state)));
        if (!isFirstMention(key) || m_isFirstLook || std::ranges::none_of(atHead, isLatelyChanged)
            || std::ranges::any_of(atHead, isSuperseded))
            return;
        const RunId run = failed == own.checks.end() ? atHead.front()->run.id : failed->link->run;
        add({NoticeKind::OwnPull, own, own.outcome().value_or(Outcome::Unknown), run});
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
            const bool isNew = isFirstMention(key);
            const QString ofJob = u"outage/"_s + outage->failures.front().key();
            standing.insert(ofJob.toStdString());
            if (isFirstMention(ofJob) && isNew && !m_isFirstLook && !finding.muted && !holds(finding.known))
                add({NoticeKind::Outage, finding, Outcome::Failed, finding.evidence->run});
        }
        std::erase_if(m_ledger.told, [&](const auto &entry) {
            return entry.first.starts_with("outage/") && !standing.contains(entry.first);
        });
    }

    void judgeDeployments()
    {
        for (const auto &[failed, run] : m_sources.failedDeployments) {
            // One that was under way at the first look has not been notified, and fails later.
            if (isFirstMention(u"deployment/"_s + failed.id) && failed.updated >= m_since - 24h)
                add({NoticeKind::Deployment, failed, Outcome::Failed, run});
        }
    }

    void judgeDeprecations()
    {
        const QDate today = toLocal(m_scope.now).date();
        std::vector<Finding> fresh;
        std::vector<Finding> due;
        for (const Finding &finding : m_sources.findings) {
            const auto *topic = std::get_if<DeprecatedTopic>(&finding.facts);
            if (!topic)
                continue;
            for (const Deprecation &item : topic->items) {
                if (!item.wasOnWatchedBranch)
                    continue;
                // A backfill brings up what was there all along.
                const bool isUnknown = isFirstMention(finding.key);
                const bool becameDue = item.facts.deadline && today.daysTo(*item.facts.deadline) <= deadlineWarningDays
                    && isFirstMention(u"due/"_s + finding.key);
                if (isUnknown && item.seen.firstSeen > m_since && !finding.muted && !holds(finding.known))
                    fresh.push_back(finding);
                else if (becameDue && !isUnknown && !finding.muted && !holds(finding.known))
                    due.push_back(finding);
            }
        }
        if (!fresh.empty())
            add({NoticeKind::Deprecation, News::Deprecations{fresh, false}, Outcome::Allowed});
        if (!due.empty())
            add({NoticeKind::Deprecation, News::Deprecations{due, true}, Outcome::Allowed});
    }

    void judgeCoverage()
    {
        for (const Finding &finding : m_sources.findings) {
            if (finding.kind() == Finding::Kind::Coverage && isFirstMention(finding.key) && finding.when > m_since
                && !finding.muted && !holds(finding.known))
                add({NoticeKind::Coverage, finding, Outcome::Allowed});
        }
    }

    const NewsSources &m_sources;
    const Scope &m_scope;
    const Preferences &m_preferences;
    NoticeLedger &m_ledger;
    bool m_isFirstLook;
    /// On the first look nothing is after it.
    Time m_since;
    std::vector<News> m_news;
};

} // namespace

std::vector<News> findNews(const NewsSources &sources, NoticeLedger &ledger)
{
    const Time now = sources.scope->now;
    std::vector<News> news = NewsFinder(sources, ledger).find();
    ledger.since = ledger.since.value_or(now);
    std::erase_if(ledger.told, [&](const auto &entry) { return now - entry.second > notifiedRememberedFor; });
    return news;
}

} // namespace runboard
