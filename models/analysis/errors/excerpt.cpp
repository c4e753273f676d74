#include "models/analysis/errors/excerpt.h"

#include "models/analysis/errors/logblocks.h"
#include "models/analysis/messages/logdeprecations.h"

#include <map>
#include <ranges>

namespace runboard {

namespace {

/// Before compression, which leaves about a fifth.
constexpr qsizetype mostExcerptBytes = 32'000;

} // namespace

QByteArray excerptOf(const Log &log, std::optional<Time> firstFailure)
{
    std::vector<int> wanted = deprecationLines(log);
    for (const Log::Group &group : log.groups()) {
        if (log.bytesOf(group.first) == "Runner Image")
            std::ranges::copy(std::views::iota(group.first, std::min(group.end, group.first + 3)),
                              std::back_inserter(wanted));
    }
    const std::vector<int> evidence = readLog(log, firstFailure).evidence;
    wanted.insert(wanted.begin(), evidence.begin(), evidence.begin() + std::min<qsizetype>(std::ssize(evidence), 60));
    wanted.insert(wanted.end(), evidence.begin(), evidence.end());

    std::map<int, QString> kept;
    qsizetype bytes = 0;
    for (auto line = wanted.begin(); line != wanted.end() && bytes < mostExcerptBytes; ++line) {
        if (!kept.contains(*line))
            bytes += kept.emplace(*line, log.text(*line).left(BlockReader::longestLine)).first->second.size() + 1;
    }
    return log.abridged(kept);
}

Explanation explanationIn(const Log &excerpt)
{
    Explanation explanation = readLog(excerpt).explanation;
    explanation.deprecations = deprecationsIn(excerpt);
    return explanation;
}

} // namespace runboard
