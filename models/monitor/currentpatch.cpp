#include "models/monitor/currentpatch.h"

#include "models/domain/base/text.h"
#include "models/formats/yamlscalars.h"
#include "models/net/call.h"
#include "models/store/projects.h"

#include "models/net/hostgate.h"
#include "models/store/codehostrecords.h"
#include <QDir>
#include <QRegularExpression>
#include <QSet>

namespace runboard {

namespace {

constexpr qsizetype mostFilesForAPatch = 500;

/// Paths come from the server, and a diff must not reach out of the repository or need quoting.
bool isPatchable(const QString &path)
{
    static const QRegularExpression plain(uR"(\A(?!/|\.git/)[^\x00-\x1f\x7f"\\]+\.ya?ml\z)"_s,
                                          QRegularExpression::CaseInsensitiveOption);
    return path.contains(plain) && !path.split(u'/').contains(u"..");
}

QStringList localFilesUsedBy(const QByteArray &file)
{
    QStringList paths;
    for (const YamlScalar &scalar : outlineOfYaml(file).value_or(YamlOutline()).scalars) {
        if (!scalar.path.endsWith(u"uses"_s) || !(scalar.value.startsWith(u"./") || scalar.value.startsWith(u"$/")))
            continue;
        const QString path = u'.' + scalar.value.sliced(1);
        for (const QString &each : path.endsWith(u".yml") || path.endsWith(u".yaml")
                 ? QStringList{path}
                 : QStringList{path + u"/action.yml"_s, path + u"/action.yaml"_s})
            paths.append(QDir::cleanPath(each));
    }
    return paths;
}

/// As the latest pull requests show them.
Result<QStringList> requiredCheckNames(const SyncPass &pass)
{
    constexpr size_t pullsConsulted = 50;
    return store::records<PullRequest>(pass.database, pass.project, {.limit = pullsConsulted})
        .map([](const std::vector<PullRequest> &pulls) {
            QStringList names;
            for (const PullRequest &pull : pulls)
                names += pull.inspection.required;
            return names;
        });
}

} // namespace

Result<DeprecationPatch> currentPatch(SyncPass &pass, std::span<const Deprecation> items, const Call &call)
{
    const Result<std::vector<Workflow>> workflows = store::workflows(pass.database, pass.project.id);
    if (!workflows)
        return failure(workflows.error());
    QStringList wanted;
    if (std::ranges::any_of(items, &Deprecation::open)) {
        for (const Workflow &workflow : *workflows) {
            // Gitea also runs the files in GitHub's folder.
            wanted << workflow.path << QString(workflow.path).replace(u".gitea/workflows/"_s, u".github/workflows/"_s);
        }
    }

    QMap<QString, QByteArray> files;
    for (QSet<QString> asked; !wanted.isEmpty();) {
        std::vector<FileAtCommit> round;
        for (const QString &path : std::exchange(wanted, {})) {
            if (isPatchable(path) && !asked.contains(path))
                round.push_back({*asked.insert(path), pass.project.defaultBranch});
        }
        if (asked.size() > mostFilesForAPatch)
            return failure(Error::Kind::BadInput,
                           Tr::tr("The workflows are past the limit of %1 files.").arg(mostFilesForAPatch));
        const auto fetched =
            inParallel(round, [&](const FileAtCommit &file) { return pass.provider.fileBytes(file, call); });
        for (size_t index = 0; index < round.size(); ++index) {
            if (fetched[index])
                wanted += localFilesUsedBy(*files.insert(round[index].path, *fetched[index]));
            else if (fetched[index].error().kind != Error::Kind::NotFound)
                return failure(fetched[index].error());
        }
    }
    const Result<QByteArray> lock = files.isEmpty()
        ? failure(Error::Kind::NotFound)
        : pass.provider.fileBytes({u".github/workflows/actions.lock"_s, pass.project.defaultBranch}, call);
    if (!lock && lock.error().kind != Error::Kind::NotFound)
        return failure(lock.error());
    return requiredCheckNames(pass).map(
        [&](const QStringList &required) { return DeprecationPatch::of(items, {files, lock.has_value(), required}); });
}

} // namespace runboard
