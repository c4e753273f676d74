#include "models/analysis/findings/suspects.h"

#include "models/domain/base/text.h"

#include <QRegularExpression>
#include <QSet>
#include <ranges>

namespace runboard {

std::vector<Suspect> suspectsOf(const Finding &finding, std::span<const Run> pushes,
                                std::span<const PullRequest> merged)
{
    std::vector<std::pair<Time, Suspect>> timed;
    QSet<QString> known{finding.lastGood};
    for (const PullRequest &pull : merged) {
        if (pull.mergeCommit.isEmpty() || !known.contains(pull.mergeCommit))
            timed.emplace_back(pull.closed.value_or(pull.updated),
                               Suspect{pull.mergeCommit, pull.title, pull.author, pull.number});
        known.insert(pull.mergeCommit);
    }
    for (const Run &push : std::views::reverse(pushes)) {
        if (!known.contains(push.commit))
            timed.emplace_back(push.created, suspectOf({push.commit, push.title, push.actor}));
        known.insert(push.commit);
    }
    if (!known.contains(finding.firstBad))
        timed.emplace_back(finding.when, Suspect{finding.firstBad});
    std::ranges::stable_sort(
        timed, {}, [&](const auto &each) { return std::pair(each.second.commit == finding.firstBad, each.first); });
    std::vector<Suspect> suspects;
    std::ranges::move(std::views::values(timed), std::back_inserter(suspects));
    return suspects;
}

std::vector<Suspect> suspectsAmong(std::span<const Commit> commits, std::span<const Suspect> known)
{
    std::vector<Suspect> suspects;
    for (const Commit &commit : commits) {
        if (std::ranges::count(suspects, commit.id, &Suspect::commit) > 0)
            continue;
        const auto same = std::ranges::find(known, commit.id, &Suspect::commit);
        const bool saysMore = same != known.end() && (same->pullRequest || commit.title.isEmpty());
        suspects.push_back(saysMore ? *same : suspectOf(commit));
    }
    return suspects;
}

Suspect suspectOf(const Commit &commit)
{
    // A squashed commit ends in "(#12)", and a merge commit begins with "Merge pull request #12".
    static const QRegularExpression pullNumber(uR"((?| \(#(\d+)\)$|^Merge pull request #(\d+) ))"_s);
    const QRegularExpressionMatch match = pullNumber.match(commit.title);
    Suspect suspect{commit.id, commit.title, commit.author};
    if (match.hasMatch())
        suspect.pullRequest = match.captured(1).toLongLong();
    if (match.capturedStart() > 0)
        suspect.title.truncate(match.capturedStart());
    return suspect;
}

} // namespace runboard
