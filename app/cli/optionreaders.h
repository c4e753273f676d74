#pragma once

#include "app/cli/options.h"

namespace runboard {

// Each checks the value of one option, and keeps it in `options`.
[[nodiscard]] Done readSince(const QString &value, Options &options);
[[nodiscard]] Done readUntil(const QString &value, Options &options);
[[nodiscard]] Done readSize(const QString &value, Options &options);
[[nodiscard]] Done readRun(const QString &value, Options &options);
[[nodiscard]] Done readPull(const QString &value, Options &options);
[[nodiscard]] Done readJob(const QString &value, Options &options);
[[nodiscard]] Done readLines(const QString &value, Options &options);
[[nodiscard]] Done readTimeout(const QString &value, Options &options);
[[nodiscard]] Done readDiff(const QString &value, Options &options);
[[nodiscard]] Done readFailUnder(const QString &value, Options &options);
[[nodiscard]] Done readPrice(const QString &value, Options &options);
[[nodiscard]] Done readCoverageLimit(const QString &value, Options &options);
[[nodiscard]] Done readCodecov(const QString &value, Options &options);

/// In the order of the enum.
QStringList codecovChoices();

tl::unexpected<Error> badUsage(const QString &message);

} // namespace runboard
