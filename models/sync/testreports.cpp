#include "models/domain/text.h"
#include "models/formats/archivereader.h"
#include "models/net/parallel.h"
#include "models/sync/failuredetails.h"

#include <QRegularExpression>

namespace runboard::failuredetails {
namespace {

constexpr size_t mostTestArtifacts = 100;
constexpr qint64 maxTestArtifactBytes = qint64(50) << 20;
/// An artifact whose name gives no hint is looked into only if it is this small.
constexpr qint64 smallArtifactBytes = qint64(256) << 10;

struct ArtifactTests
{
    std::vector<TestReport> reports;
    /// Why a file, or the rest of the archive, could not be read.
    QStringList damage;
};

ArtifactTests reportsIn(const Artifact &artifact, const QByteArray &bytes)
{
    ArtifactTests found;
    const auto isXml = [](const QString &path) { return path.endsWith(u".xml", Qt::CaseInsensitive); };
    const Done read =
        forEachArchivedFile(bytes, artifact.name, isXml, [&](const QString &path, const QByteArray &contents) {
            Result<std::vector<TestCase>> tests = parseJUnit(contents);
            if (tests)
                found.reports.push_back({artifact.name, path, std::move(*tests)});
            else if (tests.error().kind != Error::Kind::NotFound)
                found.damage.append(path + u", "_s + tests.error().message);
        });
    if (!read)
        found.damage.append(read.error().message);
    return found;
}

} // namespace

Result<FetchedTests> fetchTests(SyncPass &pass, const Run &run, const Call &call)
{
    static const QRegularExpression hint(u"test|unit|report|result|surefire|spec|xml"_s,
                                         QRegularExpression::CaseInsensitiveOption);
    const auto own = pass.provider.testReports(run, call);
    if (!own)
        return failure(own.error());
    if (*own && !(*own)->empty())
        return FetchedTests{**own};

    std::vector<Artifact> artifacts = *run.artifacts;
    std::erase_if(artifacts, [](const Artifact &artifact) {
        // Some services tell no sizes.
        return !artifact.name.contains(hint) && (artifact.bytes == 0 || artifact.bytes > smallArtifactBytes);
    });

    QStringList notes;
    if (const auto expired = std::erase_if(artifacts, [](const Artifact &artifact) { return artifact.expired; }))
        notes.append(Tr::tr("%n artifacts have expired.", nullptr, int(expired)));
    if (const auto large =
            std::erase_if(artifacts, [](const Artifact &artifact) { return artifact.bytes > maxTestArtifactBytes; }))
        notes.append(
            Tr::tr("%n artifacts are past the limit of %1 MB.", nullptr, int(large)).arg(maxTestArtifactBytes >> 20));
    if (artifacts.size() > mostTestArtifacts) {
        notes.append(Tr::tr("Only %1 of %2 artifacts were read.").arg(mostTestArtifacts).arg(artifacts.size()));
        std::ranges::stable_partition(artifacts, [](const Artifact &artifact) { return artifact.name.contains(hint); });
        artifacts.resize(mostTestArtifacts);
    }
    // Ids rise, so this puts a retry's report after the first.
    std::ranges::sort(artifacts, naturalLess, &Artifact::id);

    auto found = inParallel(artifacts, [&](const Artifact &artifact) {
        return pass.provider.download(artifact, maxTestArtifactBytes, call).map([&](const QByteArray &bytes) {
            return reportsIn(artifact, bytes);
        });
    });
    std::vector<TestReport> reports;
    for (size_t index = 0; index < found.size(); ++index) {
        Result<ArtifactTests> &read = found[index];
        if (!read && !read.error().isLocal() && read.error().kind != Error::Kind::BadInput)
            return failure(read.error());
        if (read)
            std::ranges::move(read->reports, std::back_inserter(reports));
        for (const QString &cause : read ? read->damage : QStringList{read.error().message})
            notes.append((read && !read->reports.empty() ? Tr::tr("A part of “%1” could not be read: %2")
                                                         : Tr::tr("“%1” could not be read: %2"))
                             .arg(artifacts[index].name, cause));
    }
    return FetchedTests{std::move(reports), notes.mid(0, 5)};
}

} // namespace runboard::failuredetails
