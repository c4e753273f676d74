#include "views/window/actions/patchactions.h"

#include "models/domain/base/wholefile.h"
#include "models/topics/jobs/grouptext.h"
#include "models/topics/problems/patchtext.h"
#include "views/widgets/controls/controls.h"
#include "views/widgets/controls/exportactions.h"
#include <QClipboard>
#include <QDir>
#include <QFileDialog>
#include <QGuiApplication>
#include <QMimeData>

namespace runboard {

namespace {

using UsePatch = std::function<void(const Result<DeprecationPatch> &)>;

void makePatch(ActionBar &bar, Session &session, const ScopePtr &scope, const UsePatch &use)
{
    emit bar.reported(Tr::tr("Fetching the workflows of %1…").arg(scope->project().name));
    whenReady(session.queries().ask(&Index::deprecations, std::vector{scope}), &bar,
              [&bar, &session, scope, use](Result<std::vector<Deprecation>> items) {
                  if (!items)
                      return use(failure(items.error()));
                  std::erase_if(*items, std::not_fn(&Deprecation::open));
                  if (items->empty())
                      return use(DeprecationPatch());
                  whenReady(session.requests().patch(scope->project().id, *items), &bar, use);
              });
}

void copyPatch(ActionBar &bar, const Result<DeprecationPatch> &patch)
{
    if (!patch)
        return emit bar.reported(Tr::tr("No patch was made. %1").arg(patch.error().message));
    if (patch->values > 0) {
        // As bytes, which need not all be UTF-8.
        auto *data = new QMimeData;
        data->setData(u"text/plain"_s, patch->diff);
        QGuiApplication::clipboard()->setMimeData(data);
    }
    const QString outcome = sentences(
        {patchText(*patch), patch->values > 0 ? Tr::tr("It is on the clipboard, for git apply.") : QString()});
    emit bar.reported(outcome);
    if (const QStringList rest = leftoverLines(*patch); !rest.isEmpty())
        warn(&bar, outcome, rest.mid(0, 10).join(u"\n\n"_s));
}

/// One after the other. `outcomes` tells of those that are done.
void savePatches(ActionBar &bar, Session &session, const QDir &folder, QList<ScopePtr> scopes,
                 const QStringList &outcomes)
{
    if (scopes.isEmpty()) {
        emit bar.reported({});
        return warn(&bar, Tr::tr("The patches are in %1").arg(folder.path()), outcomes.join(u"\n\n"_s));
    }
    const ScopePtr scope = scopes.takeFirst();
    makePatch(
        bar, session, scope,
        [&bar, &session, folder, name = scope->project().name, scopes,
         outcomes](const Result<DeprecationPatch> &patch) {
            const QString file = fileNameFrom(dotted({name, QDate::currentDate().toString(Qt::ISODate)})) + u".patch"_s;
            const Done saved = patch.and_then([&](const DeprecationPatch &made) {
                return made.values > 0 ? writeWholeFile(made.diff, folder.filePath(file)) : Done();
            });
            const QString outcome = saved ? sentences(QStringList{patchText(*patch)} + leftoverLines(*patch).mid(0, 2))
                                          : saved.error().message;
            savePatches(bar, session, folder, scopes, outcomes + QStringList{Tr::tr("%1: %2").arg(name, outcome)});
        });
}

void askForPatchFolder(ActionBar &bar, Session &session)
{
    auto *picker = new QFileDialog(&bar, Tr::tr("Folder for the patches"));
    picker->setAttribute(Qt::WA_DeleteOnClose);
    picker->setFileMode(QFileDialog::Directory);
    QObject::connect(picker, &QFileDialog::fileSelected, &bar,
                     [&bar, &session, scopes = session.scopes()](const QString &folder) {
                         savePatches(bar, session, folder, {scopes.begin(), scopes.end()}, {});
                     });
    picker->open();
}

bool isOpenDeprecation(const Detail &detail)
{
    const auto *item = std::get_if<Deprecation>(&detail.subject);
    return item && item->open;
}

} // namespace

void offerPatchActions(ActionBar &bar, Session &session)
{
    bar.offerFor<Deprecation>(
        [](const Scope &, const Deprecation &item) {
            return item.open && !fixSnippet(item).isEmpty() ? Tr::tr("Copy the fix") : QString();
        },
        [&bar](const Scope &, const Deprecation &item) {
            QGuiApplication::clipboard()->setText(fixSnippet(item));
            emit bar.reported(Tr::tr("Copied: %1").arg(fixSnippet(item)));
        });
    bar.offer(
        [](const Detail &detail) { return isOpenDeprecation(detail) ? Tr::tr("Copy a patch for all") : QString(); },
        [&](const Detail &detail) {
            makePatch(bar, session, detail.scope, std::bind_front(copyPatch, std::ref(bar)));
        });
    bar.offer(
        [&session](const Detail &detail) {
            return isOpenDeprecation(detail) && session.scopes().size() > 1 ? Tr::tr("Save patches…") : QString();
        },
        [&](const Detail &) { askForPatchFolder(bar, session); });
}

} // namespace runboard
