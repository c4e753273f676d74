#pragma once

#include "models/domain/run.h"
#include "models/formats/log.h"

namespace runboard {

struct OpenedLog
{
    std::shared_ptr<const Log> log;
    std::vector<int> errors;
};

/// The lines that say why a job failed, in order: those of the failing step if it has any, and never a mere exit code.
std::vector<int> errorLines(const Log &log);

/// Where to open the log: at its first real error, or else where it says that it failed.
std::optional<int> firstErrorLine(const Log &log, const std::vector<int> &errors);

/// The first few, to stand in for annotations.
QList<Annotation> errorsAsAnnotations(const Log &log);
/// The first few warnings that something is deprecated, for a service that has no annotations.
QList<Annotation> deprecationsAsAnnotations(const Log &log);

/// The errors of `failing` that `passing` does not have too.
QStringList newErrors(const Log &failing, const Log &passing);

} // namespace runboard
