#include "models/analysis/runs/lineage.h"

#include "models/domain/base/text.h"

#include <QRegularExpression>

#include <ranges>
#include <set>

namespace runboard {

namespace {

/// A follower is created within seconds of the event that starts it, but a busy service can lag.
constexpr auto longestFollowerLag = 1h;
constexpr auto promptLag = 20s;
/// A run's last update can come a little after the event that tells of its end.
constexpr auto updateSlack = 1min;

/// A moment at which a run can start a follower.
struct RunEvent
{
    Time time;
    const Run *run = nullptr;
    bool isEnd = false;
};

/// The service does not name the run that a follower follows. Followers come in the order of their leaders, so it is
/// the first to have ended just before that has none yet, or else the one that ended nearest to its creation. Followers
/// of a run's start are rare, so a start counts as further away than it is.
const Run *leaderOf(const Run &follower, const FollowRule &rule, const std::vector<RunEvent> &events,
                    std::set<const Run *> &followed)
{
    const auto first = std::ranges::lower_bound(events, follower.created - longestFollowerLag, {}, &RunEvent::time);
    const auto end = std::ranges::upper_bound(events, follower.created + updateSlack, {}, &RunEvent::time);
    const auto distance = [&](const RunEvent &event) {
        const Seconds apart = std::chrono::abs(follower.created - event.time);
        return event.isEnd ? apart : apart + updateSlack;
    };
    const RunEvent *best = nullptr;
    for (const RunEvent &event : std::ranges::subrange(first, end)) {
        const Run &run = *event.run;
        const bool isFollowed =
            rule.workflows.isEmpty() ? run.trigger != Trigger::Follower : rule.workflows.contains(run.workflow);
        const bool isOnItsBranch =
            rule.branches.isEmpty() || std::ranges::any_of(rule.branches, [&](const QString &pattern) {
                return pattern == run.branch || pattern.contains(u'*') || pattern.startsWith(u'!');
            });
        if (isFollowed && isOnItsBranch && run.workflowId != follower.workflowId && run.created <= follower.created) {
            if (event.isEnd && event.time <= follower.created && distance(event) <= promptLag
                && followed.insert(&run).second)
                return &run;
            if (!best || distance(event) < distance(*best))
                best = &event;
        }
    }
    return best ? *followed.insert(best->run).first : nullptr;
}

} // namespace

Lineage::Lineage(std::span<const Run> runs, const QHash<QString, FollowRule> &rules, const FindPull &findPull)
{
    addQueueRuns(runs, findPull);
    addFollowers(runs, rules);
}

void Lineage::addQueueRuns(std::span<const Run> runs, const FindPull &findPull)
{

    // A pull request can leave the queue and join it again; only its last turn was merged.
    QHash<qint64, QString> mergedCommits;
    for (const Run &run : runs) {
        if (run.trigger != Trigger::MergeQueue)
            continue;
        const std::optional<PullRequest> pull = findPull(queuedPullOf(run).value_or(0));
        if (!pull || pull->state != PullRequest::State::Merged)
            continue;
        if (!mergedCommits.contains(pull->number))
            mergedCommits.insert(pull->number, run.commit);
        if (mergedCommits.value(pull->number) == run.commit)
            m_branches.insert(run.id.value, pull->baseBranch);
    }
}

void Lineage::addFollowers(std::span<const Run> runs, const QHash<QString, FollowRule> &rules)
{
    if (std::ranges::count(runs, Trigger::Follower, &Run::trigger) == 0)
        return;
    std::vector<RunEvent> events;
    for (const Run &run : runs) {
        events.push_back({run.created, &run, false});
        if (!run.live)
            events.push_back({run.updated, &run, true});
    }
    std::ranges::stable_sort(events, {}, &RunEvent::time);

    std::map<QString, std::set<const Run *>> followedBy;
    // Oldest first, as a follower can follow another.
    for (const Run &run : std::views::reverse(runs)) {
        if (run.trigger != Trigger::Follower)
            continue;
        const FollowRule rule = rules.value(run.workflowId);
        if (const Run *leader = leaderOf(run, rule, events, followedBy[run.workflowId]))
            m_branches.insert(run.id.value,
                              leader->trigger <= Trigger::Manual ? leader->testedBranch() : branchOf(*leader));
        else if (rule.branches == QStringList{run.branch})
            m_branches.insert(run.id.value, run.branch);
    }
}

std::optional<qint64> queuedPullOf(const Run &run)
{
    static const QRegularExpression queueBranch(uR"(/pr-(\d+)-[0-9a-f]+$)"_s);
    const qint64 number =
        run.trigger == Trigger::MergeQueue ? queueBranch.match(run.branch).captured(1).toLongLong() : 0;
    return number > 0 ? std::optional(number) : std::nullopt;
}

} // namespace runboard
