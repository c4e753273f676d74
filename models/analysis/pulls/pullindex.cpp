#include "models/analysis/pulls/pullindex.h"

namespace runboard {

TimeRange lifeOf(const PullRequest &pull)
{
    return {pull.created - 1min, pull.isOpen() || !pull.closed ? Time::max() : *pull.closed + 10min};
}

PullIndex::PullIndex(const ForgeData &data)
{
    for (const auto &[number, pull] : data.pulls) {
        m_byBranch.insert({pull.fork.toLower(), pull.branch}, {number, pull.head, lifeOf(pull)});
        m_byHead.insert(pull.head, number);
    }
}

std::optional<qint64> PullIndex::pullOf(const Run &run) const
{
    if (run.pullRequest || run.trigger != Trigger::PullRequest)
        return run.pullRequest;
    const QList<Entry> entries = m_byBranch.values({run.fork.toLower(), run.branch});
    const auto fit = [&](const Entry &entry) {
        return std::tuple(entry.life.contains(run.created), entry.head == run.commit, entry.life.from);
    };
    const auto best = std::ranges::max_element(entries, {}, fit);
    if (best != entries.end() && best->life.contains(run.created))
        return best->number;
    // The fork may have been renamed or deleted since.
    return m_byHead.contains(run.commit) ? std::optional(m_byHead.value(run.commit)) : std::nullopt;
}

} // namespace runboard
