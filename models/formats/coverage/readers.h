#pragma once

#include "models/formats/coverage/reportbuilder.h"

/// One reader a format. Each counts the lines itself, as a report's own totals are often wrong. An odd record is passed
/// over; a report that is cut short or past a limit is an error.
namespace runboard {

[[nodiscard]] Done readLcov(const QByteArray &bytes, ReportBuilder &builder);
[[nodiscard]] Done readGoProfile(const QByteArray &bytes, ReportBuilder &builder);
/// Cobertura, JaCoCo or Clover. XML of another kind is an error of the kind `NotFound`.
[[nodiscard]] Done readCoverageXml(const QByteArray &bytes, ReportBuilder &builder);

} // namespace runboard
