#include "models/analysis/errors/excerpt.h"

#include "models/analysis/errors/logblocks.h"
#include "models/analysis/messages/logdeprecations.h"
#include "models/analysis/messages/message.h"
#include "models/domain/base/text.h"
#include <map>
#include <ranges>

namespace runboard {

namespace {

/// Before compression, which leaves about a fifth.
constexpr qsizetype mostExcerptBytes = 32'000;
/// The lines of its failures are kept beyond that, as all of them are compared.
constexpr qsizetype mostFailureBytes = 600'000;

bool hasAllFailures(const Log &excerpt, const FailureSet &ofLog)
{
    const QList<JobError> *all = ofLog.whole();
    if (!all)
        return false;
    QSet<QString> kept;
    for (const Explanation read = readLog(excerpt).explanation; const JobError &failure : read.failures.found())
        kept.insert(failure.key);
    return std::ranges::all_of(*all, [&](const JobError &failure) { return kept.contains(failure.key); });
}

} // namespace

QByteArray excerptOf(const Log &log, const LogReading &reading)
{
    std::vector<int> wanted = deprecationLines(log);
    for (const Log::Group &group : log.groups()) {
        if (log.bytesOf(group.first) == "Runner Image")
            std::ranges::copy(std::views::iota(group.first, std::min(group.end, group.first + 3)),
                              std::back_inserter(wanted));
    }
    const std::vector<int> &evidence = reading.evidence;
    wanted.insert(wanted.begin(), evidence.begin(), evidence.begin() + std::min<qsizetype>(std::ssize(evidence), 60));
    wanted.insert(wanted.end(), evidence.begin(), evidence.end());

    std::map<int, QString> kept;
    const auto keep = [&](const std::vector<int> &lines, qsizetype mostBytes) {
        qsizetype bytes = 0;
        for (auto line = lines.begin(); line != lines.end() && bytes < mostBytes; ++line) {
            if (!kept.contains(*line))
                bytes += kept.emplace(*line, BlockReader::clipped(log, *line)).first->second.size() + 1;
        }
    };
    keep(wanted, mostExcerptBytes);
    keep(reading.failureLines, reading.explanation.failures.whole() ? mostFailureBytes : mostExcerptBytes);
    const QByteArray excerpt = log.abridged(kept);
    return hasAllFailures(Log(excerpt), reading.explanation.failures) ? excerpt
                                                                      : excerpt + Log::lackingMarker.toByteArray();
}

Explanation explanationIn(const Log &excerpt)
{
    Explanation explanation = readLog(excerpt).explanation;
    explanation.deprecations = deprecationsIn(excerpt);
    return explanation;
}

OpenedLog OpenedLog::atErrors(std::shared_ptr<const Log> log, std::optional<Time> firstFailure)
{
    LogReading reading = readLog(*log, firstFailure);
    const std::vector<int> &best = reading.bestLines.empty() ? reading.evidence : reading.bestLines;
    const std::optional<int> start =
        best.empty() ? std::nullopt : std::optional(reading.bestLines.empty() ? std::ranges::max(best) : best.front());
    return {std::move(log), std::move(reading.errorLines), start};
}

OpenedLog OpenedLog::atError(const QByteArray &excerpt, const JobError &error)
{
    auto log = std::make_shared<const Log>(excerpt);
    const LogReading reading = readLog(*log);
    const QList<JobError> &errors = reading.explanation.errors;
    if (const auto own = std::ranges::find(errors, error.key, &JobError::key); own != errors.end())
        return {log, reading.errorLines, reading.bestLines.at(size_t(own - errors.begin()))};
    if (const std::optional<int> line = log->find(firstLine(error.annotation.message), 0, false))
        return {log, reading.errorLines, line};
    const QString place = error.annotation.path.isEmpty() ? QString() : locationOf(error.annotation) + u": "_s;
    return {std::make_shared<const Log>(excerpt + "##[error]" + (place + error.annotation.message).toUtf8()),
            {},
            log->lineCount()};
}

} // namespace runboard
