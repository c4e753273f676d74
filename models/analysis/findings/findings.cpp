#include "models/analysis/findings/findings.h"

#include "models/analysis/findings/breakages.h"
#include "models/analysis/findings/flakes.h"
#include "models/analysis/findings/slowdowns.h"
#include "models/domain/base/text.h"
#include "models/domain/projects/watched.h"

#include "models/analysis/findings/branchfinding.h"
#include <QCryptographicHash>
#include <ranges>

namespace runboard {
namespace {

constexpr int urgentWithinDays = 30;
constexpr Days olderFixesShownFor(7);
constexpr size_t mostCoverageDrops = 5;

/// Of a branch's fixes, the latest first, those that are still news: the latest in the period, and the past week's.
std::vector<Finding> recentFixes(std::vector<Finding> fixes, std::optional<Time> since, Time now)
{
    std::erase_if(fixes, [&](const Finding &fix) { return fix.when < since; });
    const auto isOld = [now](const Finding &fix) { return fix.when <= now - olderFixesShownFor; };
    if (!fixes.empty())
        fixes.erase(std::find_if(fixes.begin() + 1, fixes.end(), isOld), fixes.end());
    return fixes;
}

std::vector<Finding> recentDrops(std::vector<Finding> drops, const Filter &filter)
{
    std::erase_if(drops, [&](const Finding &drop) {
        return drop.when < filter.since || drop.when >= filter.until.value_or(Time::max())
            || (!filter.branch.isEmpty() && filter.branch != drop.branch);
    });
    drops.resize(std::min(drops.size(), mostCoverageDrops));
    return drops;
}

/// `seenUntil` is the last sync: what happened after that is not known.
std::vector<Finding> didNotRunFindings(const BranchState &state, Time seenUntil)
{
    if (!state.rhythm || (!state.workflow.active && !state.workflow.lapsed))
        return {};
    const auto &[last, usual, longGap] = *state.rhythm;
    const Seconds silence = seenUntil - last.created;
    if (silence - usual <= 2 * usual || silence <= longGap + usual)
        return {};
    Finding finding = findingOn(BranchHistory{state.workflow, state.branch},
                                MissedSchedule{usual, silence, state.workflow.lapsed}, last.id.value);
    finding.count = int(silence / usual);
    finding.evidence = Link{last.id};
    return {finding};
}

std::vector<Finding> deprecatedFindings(const std::vector<Deprecation> &deprecations, QDate today)
{
    // A compiler's warning with no date is no news.
    std::vector<DeprecatedTopic> topics;
    QHash<QString, size_t> places;
    for (const Deprecation &item : deprecations) {
        if (!item.open || (!item.facts.deadline && !item.isOfTheService()))
            continue;
        if (!places.contains(item.topic())) {
            places.insert(item.topic(), topics.size());
            topics.push_back({.isOverdue = item.isOverdue(today)});
        }
        topics[places.value(item.topic())].items.push_back(item);
    }

    std::vector<Finding> findings;
    for (const DeprecatedTopic &topic : topics) {
        const Deprecation &first = topic.items.front();
        Finding &finding = findings.emplace_back(
            Finding{.facts = topic, .key = u"deprecated/"_s + first.topic(), .workflow = first.workflows.value(0)});
        QStringList subjects;
        for (const Deprecation &item : topic.items) {
            subjects.append(item.subject);
            std::ranges::transform(item.places, std::back_inserter(finding.jobs), &JobMention::name);
        }
        finding.jobs.removeDuplicates();
        finding.count = reachOf(topic.items).jobs;
        finding.urgent = first.facts.deadline && today.daysTo(*first.facts.deadline) <= urgentWithinDays;
        finding.state = subjects.join(u' ') + QString::number(finding.urgent + topic.isOverdue);
    }
    return findings;
}

std::vector<Finding> outageFindings(std::span<const Outage> outages, const Filter &filter)
{
    std::vector<Finding> findings;
    for (const Outage &outage : outages) {
        const RunHeader &latest = outage.failures.back().run;
        if (outage.ended.value_or(Time::max()) < filter.since || !filter.hasWorkflow(latest.workflowId))
            continue;
        Finding finding{.facts = outage,
                        .workflow = latest.workflow,
                        .when = outage.since,
                        .workflowId = latest.workflowId,
                        .confirmed = !outage.isProbable,
                        .error = outage.error};
        finding.key =
            QStringList{findingKindKey(finding.kind()), outage.subject(), outage.failures.front().run.id.value}.join(
                u'/');
        std::vector<JobMention> jobs;
        QSet<QString> named;
        QSet<QString> runs;
        for (const JobMention &job : std::views::reverse(outage.failures)) {
            runs.insert(job.run.id.value);
            if (!named.contains(job.key()))
                jobs.push_back(job);
            named.insert(job.key());
            if (job.run.workflow != finding.workflow && !finding.otherWorkflows.contains(job.run.workflow))
                finding.otherWorkflows.append(job.run.workflow);
        }
        finding.count = int(runs.size());
        finding.cite(jobs);
        findings.push_back(std::move(finding));
    }
    return findings;
}

/// It compares only findings of one kind: jobs, runs turned red, or seconds added to a run.
qint64 costOf(const Finding &finding)
{
    if (const auto *breakage = std::get_if<Breakage>(&finding.facts))
        return breakage->isKnownFlake || (breakage->isIntermittent && !finding.confirmed) ? 0 : breakage->failingJobs;
    if (const auto *slowdown = std::get_if<Slowdown>(&finding.facts))
        return (slowdown->after - slowdown->before).count() * finding.jobs.size();
    return finding.kind() == Finding::Kind::Flaky || finding.kind() == Finding::Kind::Runner ? finding.count : 0;
}

void dropMachineFaults(FlakeTally &tally, const MachineFaults &faults)
{
    for (auto &[key, flakes] : tally.jobs) {
        const auto isFault = [&, &job = key.first](const QString &run) {
            return !faults.machineOf(run, job).isEmpty();
        };
        flakes.retriedIn.removeIf(isFault);
        flakes.streaksIn.removeIf(isFault);
    }
    std::erase_if(tally.jobs, [](const auto &entry) {
        return entry.second.retriedIn.isEmpty() && entry.second.streaksIn.isEmpty();
    });
}

} // namespace

std::vector<Finding> findingsOf(const ProjectState &state, const FindingSources &sources, const Filter &filter,
                                Time now)
{
    const Project &project = state.project;
    std::vector<Finding> findings;
    const auto add = [&](std::vector<Finding> more) { std::ranges::move(more, std::back_inserter(findings)); };
    FlakeTally flakes = sources.flakes;
    QHash<QString, QStringList> recentRuns;
    for (const BranchState &branch : state.branches) {
        if (!filter.hasWorkflow(branch.workflow.id))
            continue;
        std::vector<Finding> fixes;
        for (const Finding &finding : branch.findings) {
            if (finding.kind() != Finding::Kind::Slower || finding.when >= now - slowdownIsNewsFor)
                (finding.kind() == Finding::Kind::Fixed ? fixes : findings).push_back(finding);
        }
        add(recentFixes(std::move(fixes), filter.since, now));
        if (!project.archived && !hasUnlistedRuns(project))
            add(didNotRunFindings(
                branch, std::min(project.marks.syncedAt.value_or(Time()), filter.until.value_or(Time::max()))));
        if (branch.workflow.active && !filter.runNumber && !filter.pullRequest)
            flakes.addOlder(branch.streaks);
        if (branch.recentRuns.size() > recentRuns.value(branch.workflow.id).size())
            recentRuns.insert(branch.workflow.id, branch.recentRuns);
    }
    joinAcrossWorkflows(findings);
    const MachineFaults faults(sources.machines);
    dropMachineFaults(flakes, faults);
    KnownFlakes knownFlakes;
    flakes.addTo(knownFlakes);
    std::vector<Finding> flaky = flakyFindings(flakes, recentRuns);
    std::erase_if(flaky, [&](const Finding &flake) {
        return std::get<Flake>(flake.facts).retries == 0 && flake.when < filter.since;
    });
    for (Finding &finding : findings) {
        auto *breakage = std::get_if<Breakage>(&finding.facts);
        if (!breakage || finding.confirmed)
            continue;
        const int tries = std::max(breakage->failingJobs, breakage->attempts);
        breakage->isKnownFlake = tries < failuresThatAlwaysConfirm && isKnownFlake(finding, knownFlakes);
        breakage->isOfAnOutage = std::ranges::any_of(sources.outages, [&](const Outage &outage) {
            const auto isOfIt = [&](const FailurePrint &each) { return outage.prints.contains(each.exactly()); };
            return !outage.ended && outage.hasHit(*finding.evidence)
                && outage.error.has_value() == finding.error.has_value()
                && std::ranges::all_of(breakage->failures, isOfIt);
        });
        if (breakage->failingJobs == 1 && finding.evidence)
            breakage->faultyRunner = faults.machineOf(*finding.evidence);
    }
    add(std::move(flaky));
    add(outageFindings(sources.outages, filter));
    add(runnerFindings(sources.machines, now));
    add(deprecatedFindings(sources.deprecations, toLocal(now).date()));
    add(recentDrops(sources.coverageDrops, filter));

    for (Finding &finding : findings)
        finding.muted = isMutedIn(project.preferences, finding);
    std::ranges::stable_sort(
        findings, [now](const Finding &left, const Finding &right) { return ranksBefore(left, right, now); });
    return findings;
}

bool isOldBreakage(const Finding &finding, Time now)
{
    const auto *breakage = std::get_if<Breakage>(&finding.facts);
    return breakage && finding.confirmed && breakage->redSince.value_or(finding.when) < now - breakageIsNewFor;
}

bool ranksBefore(const Finding &left, const Finding &right, Time now)
{
    const auto rank = [now](const Finding &finding) {
        const Finding::Kind kind = finding.kind();
        return std::tuple(finding.muted, holds(finding.known), kind != Finding::Kind::Broken, !finding.urgent,
                          finding.isOver(), kind, !finding.confirmed, isOldBreakage(finding, now), -costOf(finding),
                          -epochSeconds(finding.when));
    };
    return rank(left) < rank(right);
}

QString hashOfState(const QString &state)
{
    return QString::fromLatin1(QCryptographicHash::hash(state.toUtf8(), QCryptographicHash::Sha1).toHex().left(16));
}

void setMuted(Preferences &preferences, const Finding &finding, bool isMuted)
{
    if (isMuted) {
        preferences.muted.insert(finding.key, hashOfState(finding.state));
        return;
    }
    preferences.muted.remove(finding.key);
    for (const MuteMark &mark : finding.jobMarks)
        preferences.muted.remove(mark.key);
}

bool isMutedIn(const Preferences &preferences, const Finding &finding)
{
    const auto isStored = [&](const MuteMark &mark) {
        return mark.state.isEmpty() ? preferences.muted.contains(mark.key)
                                    : preferences.muted.value(mark.key) == hashOfState(mark.state);
    };
    return isStored({finding.key, finding.state})
        || (!finding.jobMarks.empty() && std::ranges::all_of(finding.jobMarks, isStored));
}

} // namespace runboard
