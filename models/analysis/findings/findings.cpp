#include "models/analysis/findings/findings.h"

#include "models/analysis/findings/breakages.h"
#include "models/analysis/findings/flakes.h"
#include "models/domain/text.h"

#include <QCryptographicHash>

namespace runboard {
namespace {

constexpr int urgentWithinDays = 30;

QString spanText(Seconds span)
{
    return span < 48h ? roughDurationText(span) : Tr::tr("%n day(s)", nullptr, int(span / Days(1)));
}

/// `seenUntil` is the last sync: what happened after that is not known.
std::vector<Finding> didNotRunFindings(const Track &track, Time seenUntil)
{
    const ExplainedRun *last = nullptr;
    std::vector<Seconds> gaps;
    for (const RunPtr &run : track.runs) {
        if (run->run.trigger != Trigger::Schedule)
            continue;
        if (last && run->run.created > last->run.created)
            gaps.push_back(run->run.created - last->run.created);
        last = run.get();
    }
    if (gaps.size() < 2 || (!track.workflow.active && !track.workflow.lapsed))
        return {};
    std::ranges::sort(gaps);
    const Seconds usual = *median(gaps);
    const Seconds silence = seenUntil - last->run.created;
    // A pause that has come twice before, such as a weekend, is part of the schedule.
    if (silence - usual <= 2 * usual || silence <= gaps[gaps.size() - 2] + usual)
        return {};

    Finding finding = track.finding(Finding::Kind::DidNotRun, last->run.id.value);
    finding.text = Tr::tr("%1 has not started on schedule for %2").arg(track.workflow.name, spanText(silence));
    finding.detail = Tr::tr("It usually runs every %1.").arg(spanText(usual));
    if (track.workflow.lapsed)
        finding.detail += u' ' + Tr::tr("The service disabled it because the repository was inactive.");
    finding.count = int(silence / usual);
    finding.evidence = Link{last->run.id};
    return {finding};
}

QString topicOf(const Deprecation &item)
{
    return item.runtime.isEmpty() ? item.subject : item.runtime;
}

std::vector<Finding> deprecatedFindings(const Board &board)
{
    // Actions on one old runtime are one piece of news. A compiler's warning with no date is none.
    std::vector<std::pair<QString, std::vector<const Deprecation *>>> groups;
    for (const Deprecation &item : board.deprecations) {
        if (!item.deadline && item.predicate.isEmpty())
            continue;
        const QString topic = topicOf(item);
        auto group = std::ranges::find(groups, topic, &decltype(groups)::value_type::first);
        (group == groups.end() ? groups.emplace_back(topic, std::vector<const Deprecation *>()) : *group)
            .second.push_back(&item);
    }

    const QDate today = toLocal(board.now).date();
    std::vector<Finding> findings;
    for (const auto &[topic, items] : groups) {
        const Deprecation &first = *items.front();
        Finding &finding = findings.emplace_back(Finding{
            .kind = Finding::Kind::Deprecated, .key = deprecationKey(first), .workflow = first.workflows.value(0)});
        QStringList subjects;
        for (const Deprecation *item : items) {
            subjects.append(item->subject);
            for (const Occurrences::Place &place : item->places)
                finding.jobs.append(place.latest.job->job.name);
        }
        finding.jobs.removeDuplicates();
        finding.count = int(finding.jobs.size());
        finding.urgent = first.deadline && today.daysTo(*first.deadline) <= urgentWithinDays;
        finding.state = subjects.join(u' ') + QString::number(finding.urgent + first.isOverdue(today));

        const QString when = !first.deadline
            ? Tr::tr("%1 is deprecated").arg(topic)
            : (first.isOverdue(today) ? Tr::tr("%1 is past its date, %2") : Tr::tr("%1 has until %2"))
                  .arg(topic, first.deadlineText());
        finding.text = Tr::tr("%1: %Ln job(s) in %2", nullptr, finding.count).arg(when, listOf(first.workflows, 2));
        finding.detail = dotted({first.location(), topic != first.subject ? listOf(subjects) : QString(),
                                 items.size() > 1 ? QString() : first.fix});
    }
    return findings;
}

} // namespace

std::vector<Finding> findingsOf(const Board &board)
{
    std::vector<Finding> findings;
    const auto add = [&](std::vector<Finding> more) { std::ranges::move(more, std::back_inserter(findings)); };
    for (const Track &track : board.state.tracks) {
        const bool inView = (board.filter.workflowIds.isEmpty() || board.filter.workflowIds.contains(track.workflow.id))
            && (board.filter.branch.isEmpty() || board.filter.branch == track.branch);
        if (!inView)
            continue;
        std::vector<Finding> fixes;
        for (const Finding &finding : track.findings)
            (finding.kind == Finding::Kind::Fixed ? fixes : findings).push_back(finding);
        add(recentFixes(std::move(fixes), board.filter.since, board.now));
        if (!board.project().archived && !hasUnlistedRuns(board.project()))
            add(didNotRunFindings(track, board.project().marks.syncedAt.value_or(Time())));
    }
    add(flakyFindings(board.runs));
    add(deprecatedFindings(board));
    add(board.forge.coverageDrops);

    for (Finding &finding : findings) {
        finding.text = printable(finding.text);
        finding.detail = printable(finding.detail);
        finding.muted = isMutedIn(board.project().preferences, finding);
    }
    std::ranges::stable_sort(findings, ranksBefore);
    return findings;
}

bool ranksBefore(const Finding &left, const Finding &right)
{
    const auto rank = [](const Finding &finding) {
        const bool isBroken = finding.kind == Finding::Kind::Broken;
        return std::tuple(finding.muted, !isBroken, !finding.urgent, finding.kind == Finding::Kind::Fixed, finding.kind,
                          isBroken ? -finding.jobs.size() : 0, -epochSeconds(finding.when));
    };
    return rank(left) < rank(right);
}

QString deprecationKey(const Deprecation &item)
{
    return u"deprecated/"_s + topicOf(item);
}

QString muteMark(const Finding &finding)
{
    return QString::fromLatin1(
        QCryptographicHash::hash(finding.state.toUtf8(), QCryptographicHash::Sha1).toHex().left(16));
}

bool isMutedIn(const Preferences &preferences, const Finding &finding)
{
    return preferences.muted.value(finding.key) == muteMark(finding);
}

} // namespace runboard
