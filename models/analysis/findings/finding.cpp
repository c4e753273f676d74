#include "models/analysis/findings/finding.h"

namespace runboard {

void Finding::cite(std::span<const JobMention> cited)
{
    std::ranges::transform(cited, std::back_inserter(jobs), &JobMention::name);
    std::ranges::transform(cited, std::back_inserter(shortJobs), &JobMention::shortLabel);
    evidence = cited.front().link();
    citedJob = cited.front();
}

bool Finding::isOver() const
{
    const auto *outage = std::get_if<Outage>(&facts);
    return kind() == Kind::Fixed || (outage && outage->ended);
}

QString findingKindKey(Finding::Kind kind)
{
    // In the order of the enum.
    constexpr std::array keys{"broken", "outage",     "did-not-run", "runner",  "flaky",
                              "slower", "deprecated", "fixed",       "coverage"};
    return QString::fromLatin1(keys.at(size_t(kind)));
}

} // namespace runboard
