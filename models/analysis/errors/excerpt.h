#pragma once

#include "models/analysis/errors/logreading.h"

namespace runboard {

/// The part of a failed job's log that is kept for good, as a log: its errors with their surroundings, the end of the
/// failing step, its runner image and its deprecation warnings. Reading it gives the errors that the whole log gave.
QByteArray excerptOf(const Log &log, const LogReading &reading);
inline QByteArray excerptOf(const Log &log)
{
    return excerptOf(log, readLog(log));
}

/// With the deprecation warnings.
Explanation explanationIn(const Log &excerpt);

/// A log to be shown.
struct OpenedLog
{
    std::shared_ptr<const Log> log;
    /// In order.
    std::vector<int> errors;
    /// Where to open it: at its best error, or else where it says that it failed.
    std::optional<int> start;
    /// Why only the excerpt is shown, if that is so.
    QString whyAbridged;

    /// Of a job that did not pass.
    static OpenedLog atErrors(std::shared_ptr<const Log> log, std::optional<Time> firstFailure = std::nullopt);
    /// An excerpt, at one error of its job. An annotation that it does not have is added at its end.
    static OpenedLog atError(const QByteArray &excerpt, const JobError &error);
};

} // namespace runboard
