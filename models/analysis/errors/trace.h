#pragma once

#include "models/analysis/errors/excerpt.h"

#include <span>

namespace runboard {

/// A line of a file, named as a log names it.
struct Frame
{
    QString path;
    int line = 0;
};

/// The error's own place and those of its stack, the innermost first. `failures` are all of its job.
std::vector<Frame> traceOf(const JobError &error, std::span<const JobError> failures, const OpenedLog &excerpt);

/// Which of the `known` files a log means by `path`, in a step that ran in `folder`. Empty for a file that is not the
/// repository's, or could be several.
QString pathInRepository(QString path, const QString &folder, const QStringList &known);

} // namespace runboard
