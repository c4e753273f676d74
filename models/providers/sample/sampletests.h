#pragma once

#include "models/domain/runs/run.h"

namespace runboard::sample {

/// The test that fails in this source file, as GoogleTest names it.
QString testIn(const QString &path);

/// The JUnit report of one job.
QByteArray testReport(const Run &run, const Job &job);

} // namespace runboard::sample
