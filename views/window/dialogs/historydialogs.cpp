#include "views/window/dialogs/historydialogs.h"

#include "models/domain/base/request.h"
#include "models/domain/base/text.h"
#include "models/topics/projects/scopetext.h"
#include "views/widgets/controls/controls.h"
#include "views/widgets/controls/exportactions.h"
#include <QFileDialog>
#include <QFutureWatcherBase>
#include <QProgressDialog>

namespace runboard {

namespace {

QString historyFileFilter()
{
    return Tr::tr("Runboard history (*.runboard)");
}

void followTransfer(QWidget *window, const QString &activity, const QFuture<Result<HistoryTotals>> &transfer,
                    const std::function<void(const HistoryTotals &)> &succeeded)
{
    auto *dialog = new QProgressDialog(activity, Tr::tr("Cancel"), 0, Sharing::progressSteps + 1, window);
    dialog->setWindowTitle(activity);
    QFutureWatcherBase *watcher = whenReady(transfer, window, [window, succeeded](const Result<HistoryTotals> &totals) {
        if (totals)
            succeeded(*totals);
        else
            warn(window, Tr::tr("It did not work"), totals.error().message);
    });
    QObject::connect(watcher, &QFutureWatcherBase::progressValueChanged, dialog, &QProgressDialog::setValue);
    QObject::connect(watcher, &QFutureWatcherBase::finished, dialog, &QObject::deleteLater);
    QObject::connect(dialog, &QProgressDialog::canceled, watcher, &QFutureWatcherBase::cancel);
    dialog->show();
}

} // namespace

void askToExportHistory(QWidget *window, Sharing &sharing, const std::optional<Project> &only,
                        const std::function<void(const QString &)> &done)
{
    askWhereToSave(window, only ? only->name : u"history"_s, {historyFileFilter()}, [=, &sharing](const QString &path) {
        followTransfer(window, Tr::tr("Exporting history"),
                       sharing.exportHistory(only ? std::optional(only->id) : std::nullopt, path),
                       [=](const HistoryTotals &totals) { done(exportedText(totals, path)); });
    });
}

void askToImportHistory(QWidget *window, Sharing &sharing, const std::function<void(const QString &)> &done)
{
    auto *picker = new QFileDialog(window, Tr::tr("Import history"));
    picker->setAttribute(Qt::WA_DeleteOnClose);
    picker->setFileMode(QFileDialog::ExistingFile);
    picker->setNameFilters({historyFileFilter(), Tr::tr("All files (*)")});
    QObject::connect(picker, &QFileDialog::fileSelected, window, [=, &sharing](const QString &path) {
        followTransfer(window, Tr::tr("Importing history"), sharing.importHistory(path),
                       [done](const HistoryTotals &totals) { done(importedText(totals)); });
    });
    picker->open();
}

} // namespace runboard
