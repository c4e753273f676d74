#include "models/analysis/overview/attention.h"

#include "models/analysis/findings/findings.h"

namespace runboard {

namespace {

ProblemGroup ownGroupOf(const Finding &finding)
{
    if (finding.muted)
        return ProblemGroup::Muted;
    if (holds(finding.known))
        return ProblemGroup::BeingHandled;
    if (finding.isOver())
        return ProblemGroup::Over;
    switch (finding.kind()) {
    case Finding::Kind::Broken:
        return finding.confirmed ? ProblemGroup::NeedsAttention : ProblemGroup::FailedOnce;
    case Finding::Kind::Deprecated:
        return finding.urgent ? ProblemGroup::NeedsAttention : ProblemGroup::Upcoming;
    case Finding::Kind::Runner:
    case Finding::Kind::Flaky:
    case Finding::Kind::Slower:
        return ProblemGroup::ComesAndGoes;
    default:
        return ProblemGroup::NeedsAttention;
    }
}

Time startOf(const Finding &finding, Time now)
{
    if (const auto *breakage = std::get_if<Breakage>(&finding.facts))
        return breakage->redSince.value_or(finding.when);
    if (const auto *schedule = std::get_if<MissedSchedule>(&finding.facts))
        return now - schedule->silence + schedule->usualGap;
    if (const auto *topic = std::get_if<DeprecatedTopic>(&finding.facts)) {
        const std::optional<QDate> &deadline = topic->items.front().facts.deadline;
        return topic->isOverdue ? toTime(deadline->startOfDay()) : topic->items.front().seen.firstSeen;
    }
    return finding.when;
}

} // namespace

std::vector<ProblemGroup> groupsOf(std::span<const Finding> ranked)
{
    std::vector<ProblemGroup> groups;
    QSet<std::pair<QString, QString>> shown;
    for (const Finding &finding : ranked) {
        ProblemGroup &group = groups.emplace_back(ownGroupOf(finding));
        if (group == ProblemGroup::FailedOnce && !shown.contains({finding.workflow, finding.branch}))
            group = ProblemGroup::NeedsAttention;
        if (group != ProblemGroup::NeedsAttention || finding.kind() != Finding::Kind::Broken)
            continue;
        for (const QString &workflow : QStringList{finding.workflow} + finding.otherWorkflows)
            shown.insert({workflow, finding.branch});
    }
    return groups;
}

int countNeedingAttention(std::span<const Finding> ranked)
{
    return int(std::ranges::count(groupsOf(ranked), ProblemGroup::NeedsAttention));
}

bool isFromBefore(const Finding &finding, const Scope &scope)
{
    return startOf(finding, scope.now) < (scope.period() ? scope.period()->from : scope.now - breakageIsNewFor);
}

} // namespace runboard
