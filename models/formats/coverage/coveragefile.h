#pragma once

#include "models/domain/base/result.h"
#include "models/domain/codehost/coverage.h"

namespace runboard {

inline constexpr qint64 maxCoverageBytes = qint64(256) << 20;

/// LCOV, Cobertura, JaCoCo, Clover or a Go profile, told apart by content. A file of another kind is an error of the
/// kind `NotFound`. `oddRecords` is told of the records that were passed over, if any.
[[nodiscard]] Result<CoverageReport> parseCoverage(const QByteArray &bytes, QString *oddRecords = nullptr);

struct FoundReports
{
    std::vector<CoverageReport> reports;
    /// Each names the file, the place and the cause.
    QStringList damage;
    /// The same for reports that were read but for some records.
    QStringList notes;
};

/// The reports in a file, an archive, or an archive in an archive. With none at all, whole or damaged, it is an error
/// of the kind `NotFound`. Messages begin with `name`. `leg` is the name that an artifact has on every commit.
[[nodiscard]] Result<FoundReports> findCoverageReports(const QByteArray &bytes, const QString &name,
                                                       const QString &leg = {});

/// False for what comes beside reports, such as their HTML pages by the hundred.
bool mayBeCoverageReport(const QString &path);

} // namespace runboard
