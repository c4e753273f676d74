#pragma once

#include "models/domain/coverage.h"
#include "models/domain/result.h"

/// One reader a format. Each counts the lines itself, as a report's own totals are often wrong.
namespace runboard {

[[nodiscard]] Result<CoverageReport> parseLcov(const QByteArray &bytes);
[[nodiscard]] Result<CoverageReport> parseGoProfile(const QByteArray &bytes);
/// Cobertura, JaCoCo or Clover. XML of another kind is an error of the kind `NotFound`.
[[nodiscard]] Result<CoverageReport> parseCoverageXml(const QByteArray &bytes);

} // namespace runboard
