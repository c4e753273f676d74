#include "models/analysis/errors/openedlog.h"

#include "models/analysis/messages/message.h"
#include "models/domain/text.h"

namespace runboard {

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
