#include "models/formats/coverage/coveragefiles.h"

#include "models/domain/base/text.h"
#include "models/formats/coverage/coveragefile.h"
#include "models/formats/coverage/legs.h"
#include "models/formats/unifieddiff.h"

#include <QFile>
#include <QFileInfo>

namespace runboard {
namespace {

tl::unexpected<Error> badFile(const QString &path, const QString &cause)
{
    return failure(Error::Kind::BadInput, Tr::tr("%1: %2.").arg(path, cause));
}

Result<QByteArray> bytesOnDisk(const QString &path, qint64 maxBytes)
{
    QFile file(path);
    if (path == u"-" ? !file.open(stdin, QIODevice::ReadOnly) : !file.open(QIODevice::ReadOnly))
        return badFile(path, Tr::tr("it cannot be read (%1)").arg(file.errorString()));
    // A pipe has no size, and may have no end.
    QByteArray bytes = file.size() > maxBytes ? QByteArray() : file.read(file.size() > 0 ? file.size() : maxBytes + 1);
    if (std::max<qint64>(file.size(), bytes.size()) > maxBytes)
        return badFile(path, Tr::tr("it is past the limit of %1 MB").arg(maxBytes >> 20));
    return bytes;
}

/// Adds to `notes` the records that were passed over.
Result<CoverageReport> reportOnDisk(const QStringList &paths, QStringList &notes)
{
    std::vector<CoverageReport> legs;
    for (const QString &path : paths) {
        Result<FoundReports> found = bytesOnDisk(path, maxCoverageBytes).and_then([&](const QByteArray &bytes) {
            return findCoverageReports(bytes, path);
        });
        if (!found || !found->damage.isEmpty())
            return failure(Error::Kind::BadInput, found ? found->damage.first() : found.error().message);
        notes += found->notes;
        std::ranges::move(found->reports, std::back_inserter(legs));
    }
    return mergedLegs(std::move(legs));
}

Result<Diff> diffOnDisk(const QString &path)
{
    return bytesOnDisk(path, maxDiffBytes).and_then([&](const QByteArray &bytes) -> Result<Diff> {
        Result<Diff> diff = parseDiff(bytes);
        return diff ? std::move(diff) : badFile(path, diff.error().message);
    });
}

} // namespace

CoverageFiles assignCoverageFiles(QStringList paths)
{
    CoverageFiles files;
    std::ranges::stable_sort(paths, {}, [](const QString &path) { return QFileInfo(path).lastModified(); });
    for (const QString &path : std::as_const(paths)) {
        const bool isDiff = files.diff.isEmpty()
            && (path.endsWith(u".diff", Qt::CaseInsensitive) || path.endsWith(u".patch", Qt::CaseInsensitive)
                || !diffOnDisk(path).value_or(Diff()).files.empty());
        if (isDiff)
            files.diff = path;
        else
            files.head.append(path);
    }
    if (files.head.size() == 2)
        files.base = files.head.takeFirst();
    return files;
}

Result<CoverageComparison> compareCoverageFiles(const CoverageFiles &files)
{
    if (files.head.isEmpty())
        return badFile(files.diff, Tr::tr("a diff needs a coverage report to go with it"));
    CoverageDiff known;
    Result<CoverageReport> base = files.base.isEmpty() ? CoverageReport() : reportOnDisk({files.base}, known.notes);
    Result<CoverageReport> head = base ? reportOnDisk(files.head, known.notes) : failure(base.error());
    if (!head)
        return failure(head.error());
    if (files.diff.isEmpty())
        return compareCoverage(known, std::move(*base), std::move(*head), std::nullopt);
    return diffOnDisk(files.diff).map([&](Diff diff) {
        return compareCoverage(known, std::move(*base), std::move(*head), std::move(diff));
    });
}

} // namespace runboard
