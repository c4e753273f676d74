#include "views/widgets/controls/exportactions.h"

#include "models/domain/base/request.h"
#include "models/domain/base/wholefile.h"
#include "models/topics/output/table.h"
#include "views/widgets/controls/controls.h"
#include <QAction>
#include <QClipboard>
#include <QFileDialog>
#include <QFileInfo>
#include <QGuiApplication>
#include <QObject>
#include <QRegularExpression>
#include <QtConcurrentRun>

namespace runboard {
namespace {

QAction *addExportAction(QWidget &widget, QLatin1StringView name, const QString &text,
                         const std::function<void()> &action)
{
    widget.setContextMenuPolicy(Qt::ActionsContextMenu);
    QAction *entry = widget.addAction(text, &widget, action);
    entry->setObjectName(name);
    return entry;
}

Done savePicture(const Picture &picture, const QString &path)
{
    const QString suffix = QFileInfo(path).suffix().toLower();
    if (suffix != u"png" && suffix != u"svg")
        return failure(Error::Kind::BadInput, Tr::tr("A picture's name must end in .png or .svg."));
    return writeWholeFile(suffix == u"png" ? picture.png() : picture.svg(), path);
}

} // namespace

void offerCopy(QWidget &widget, const std::function<QList<QStringList>()> &rows)
{
    QAction *copy = addExportAction(widget, copyActionName, Tr::tr("Copy table as text"),
                                    [rows] { QGuiApplication::clipboard()->setText(clipboardText(rows())); });
    copy->setShortcut(Qt::CTRL | Qt::SHIFT | Qt::Key_C);
    copy->setShortcutContext(Qt::WidgetShortcut);
}

void offerPicture(QWidget &widget, const std::function<Picture()> &picture)
{
    addExportAction(widget, pictureActionName, Tr::tr("Save as PNG or SVG…"), [&widget, picture] {
        QWidget *window = widget.window();
        const Picture drawn = picture();
        askWhereToSave(
            window, drawn.title, {Tr::tr("PNG image (*.png)"), Tr::tr("SVG drawing (*.svg)")},
            [window, drawn](const QString &path) { awaitExport(window, QtConcurrent::run(savePicture, drawn, path)); });
    });
}

QString fileNameFrom(const QString &name)
{
    static const QRegularExpression unsafe(uR"([^\w-]+)"_s, QRegularExpression::UseUnicodePropertiesOption);
    return name.left(150).replace(unsafe, u"-"_s);
}

void askWhereToSave(QWidget *parent, const QString &name, const QStringList &filters,
                    const std::function<void(const QString &)> &chosen)
{

    const auto suffixOf = [](const QString &filter) { return filter.section(u"*."_s, -1).chopped(1); };
    auto *picker = new QFileDialog(parent, Tr::tr("Export"));
    picker->setAttribute(Qt::WA_DeleteOnClose);
    picker->setAcceptMode(QFileDialog::AcceptSave);
    picker->setNameFilters(filters);
    picker->setDefaultSuffix(suffixOf(filters.first()));
    picker->selectFile(fileNameFrom(name) + u'.' + picker->defaultSuffix());
    QObject::connect(picker, &QFileDialog::filterSelected, picker,
                     [picker, suffixOf](const QString &filter) { picker->setDefaultSuffix(suffixOf(filter)); });
    QObject::connect(picker, &QFileDialog::fileSelected, parent, chosen);
    picker->open();
}

void awaitExport(QWidget *parent, const QFuture<Done> &work, const std::function<void()> &succeeded)
{
    whenReady(work, parent, [parent, succeeded](const Done &done) {
        if (done)
            succeeded();
        else
            warn(parent, Tr::tr("Nothing was exported"), done.error().message);
    });
}

} // namespace runboard
