#include "models/sync/pass/syncpass.h"

#include "models/domain/base/text.h"
#include "models/store/runreader.h"

namespace runboard {

bool SyncPass::checkSaved(const Result<bool> &changed)
{
    if (changed.value_or(false)) {
        hasStored = true;
        observer.stored();
    }
    return check(changed);
}

void SyncPass::note(Error error, const QString &subject)
{
    // A network may allow the API but not the host of its downloads, and no further sync would change that.
    if (error.kind == Error::Kind::OtherHostOffline && !subject.isEmpty()) {
        if (!round.report.notes.contains(error.message))
            round.report.notes.append(error.message);
        return;
    }
    if (error.isLocal() && !subject.isEmpty())
        error.message = Tr::tr("Could not fetch %1: %2").arg(subject, error.message);
    const auto isSame = [&](const Error &known) {
        return error.isLocal() ? known.message == error.message : known.kind == error.kind;
    };
    if (std::ranges::none_of(problems, isSame))
        problems.push_back(std::move(error));
}

void SyncPass::report(SyncProgress::Stage stage, qint64 done, qint64 total) const
{
    observer.progressed({stage, done, total, provider.quota()});
}

bool SyncPass::isFrugal() const
{
    constexpr qint64 smallestAmpleQuota = 1000;
    const std::optional<Quota> quota = provider.quota();
    return isAnonymous && quota && quota->limit < smallestAmpleQuota;
}

bool SyncPass::isHalted() const
{
    return !std::ranges::all_of(problems, &Error::isLocal);
}

bool SyncPass::mayDownload() const
{
    return project.preferences.downloads != Downloads::None && !(isAnonymous && project.abilities.downloadsNeedToken);
}

QString SyncPass::downloadCircumstances()
{
    return (QStringList{QString::number(RunReader(database, project).revision().value_or(0)),
                        QString::number(int(project.preferences.downloads)), project.marks.credential}
            + project.chosenWorkflows + project.preferences.watchedBranches)
        .join(u' ');
}

} // namespace runboard
