#include "views/widgets/takeaway.h"

#include "models/domain/text.h"
#include "models/store/wholefile.h"
#include "models/workspace/worker.h"
#include "views/dialogs/confirmation.h"

#include <QAction>
#include <QClipboard>
#include <QFileDialog>
#include <QGuiApplication>
#include <QRegularExpression>

namespace runboard {
namespace {

QAction *addTakeaway(QWidget &widget, QLatin1StringView name, const QString &text, const std::function<void()> &action)
{
    widget.setContextMenuPolicy(Qt::ActionsContextMenu);
    QAction *entry = widget.addAction(text, &widget, action);
    entry->setObjectName(name);
    return entry;
}

Result<QByteArray> pictureBytes(const Picture &picture, const QString &path)
{
    const QString suffix = QFileInfo(path).suffix().toLower();
    if (suffix != u"png" && suffix != u"svg")
        return failure(Error::Kind::BadInput, Tr::tr("A picture's name must end in .png or .svg."));
    return suffix == u"png" ? picture.png() : picture.svg();
}

} // namespace

void offerCopy(QWidget &widget, const std::function<Table()> &table)
{
    QAction *copy = addTakeaway(widget, copyActionName, Tr::tr("Copy table as text"),
                                [table] { QGuiApplication::clipboard()->setText(table().clipboardText()); });
    copy->setShortcut(Qt::CTRL | Qt::SHIFT | Qt::Key_C);
    copy->setShortcutContext(Qt::WidgetShortcut);
}

void offerPicture(QWidget &widget, const std::function<Picture()> &picture)
{
    addTakeaway(widget, pictureActionName, Tr::tr("Save as PNG or SVG…"), [&widget, picture] {
        QWidget *window = widget.window();
        const Picture drawn = picture();
        askWhereToSave(window, drawn.title, {Tr::tr("PNG image (*.png)"), Tr::tr("SVG drawing (*.svg)")},
                       [window, drawn](const QString &path) {
                           saveInBackground(window, path, [drawn, path] { return pictureBytes(drawn, path); });
                       });
    });
}

void askWhereToSave(QWidget *parent, const QString &name, const QStringList &filters,
                    const std::function<void(const QString &)> &chosen)
{
    static const QRegularExpression unsafe(uR"([^\w-]+)"_s, QRegularExpression::UseUnicodePropertiesOption);
    const auto suffixOf = [](const QString &filter) { return filter.section(u"*."_s, -1).chopped(1); };
    auto *picker = new QFileDialog(parent, Tr::tr("Export"));
    picker->setAttribute(Qt::WA_DeleteOnClose);
    picker->setAcceptMode(QFileDialog::AcceptSave);
    picker->setNameFilters(filters);
    picker->setDefaultSuffix(suffixOf(filters.first()));
    picker->selectFile(name.left(80).replace(unsafe, u"-"_s) + u'.' + picker->defaultSuffix());
    QObject::connect(picker, &QFileDialog::filterSelected, picker,
                     [picker, suffixOf](const QString &filter) { picker->setDefaultSuffix(suffixOf(filter)); });
    QObject::connect(picker, &QFileDialog::fileSelected, parent, chosen);
    picker->open();
}

void saveInBackground(QWidget *parent, const QString &path, const std::function<Result<QByteArray>()> &make,
                      const std::function<void()> &saved)
{
    // It belongs to the window, so that quitting waits for the file.
    auto *worker = new Worker(1);
    worker->setParent(parent);
    worker->run(
        parent,
        [make, path] { return make().and_then([&](const QByteArray &bytes) { return writeWholeFile(bytes, path); }); },
        [worker, parent, saved](const Done &done) {
            worker->deleteLater();
            if (!done)
                warn(parent, Tr::tr("Nothing was exported"), done.error().message);
            else if (saved)
                saved();
        });
}

} // namespace runboard
