#include "models/analysis/findings/lastgreen.h"

#include "models/analysis/findings/findings.h"
#include <ranges>
#include <utility>

namespace runboard {

std::optional<RunId> lastGreenRun(std::span<const BranchRun> newestFirst)
{
    std::map<qint64, Outcome> latest;
    std::optional<RunId> green;
    std::optional<RunId> beforeThisCommit;
    for (QString commit; const BranchRun &row : std::views::reverse(newestFirst)) {
        if (std::exchange(commit, row.commit) != row.commit) {
            beforeThisCommit = green;
            std::erase_if(latest, [](const auto &entry) { return !isDecided(entry.second); });
        }
        if (row.status != Outcome::Skipped
            && (isDecided(row.status) || !latest.contains(row.workflow) || !isFailure(latest.at(row.workflow))))
            latest[row.workflow] = row.status;
        const bool allPass = !latest.empty()
            && std::ranges::all_of(latest, [](const auto &entry) { return entry.second == Outcome::Passed; });
        if (row.status != Outcome::Skipped)
            green = allPass ? row.id : beforeThisCommit;
    }
    return green;
}

std::map<QString, QString> longRedWorkflows(std::span<const Finding> findings, const QString &branch, Time now)
{
    std::map<QString, QString> longRed;
    QStringList newlyRed;
    for (const Finding &finding : findings) {
        if (finding.kind() != Finding::Kind::Broken || finding.branch != branch)
            continue;
        if (isOldBreakage(finding, now))
            longRed.emplace(finding.workflowId, finding.workflow);
        else
            newlyRed.append(finding.workflowId);
    }
    if (std::ranges::all_of(newlyRed, [&](const QString &id) { return longRed.contains(id); }))
        longRed.clear();
    return longRed;
}

} // namespace runboard
