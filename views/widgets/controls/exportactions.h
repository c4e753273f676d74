#pragma once

#include "models/domain/base/result.h"
#include "views/drawing/picture.h"
#include <QFuture>
#include <QWidget>

/// What can be taken out of a widget, by its context menu or by Export.
namespace runboard {

inline constexpr auto copyActionName = QLatin1StringView("copyTable");
inline constexpr auto pictureActionName = QLatin1StringView("savePicture");

void offerCopy(QWidget &widget, const std::function<QList<QStringList>()> &rows);
void offerPicture(QWidget &widget, const std::function<Picture()> &picture);

/// Asks where to save. `filters` are as in "PNG (*.png)", and a name with no extension takes the chosen one's.
void askWhereToSave(QWidget *parent, const QString &name, const QStringList &filters,
                    const std::function<void(const QString &)> &chosen);
/// Tells the user if it fails.
void awaitExport(QWidget *parent, const QFuture<Done> &work, const std::function<void()> &succeeded = [] {});

/// Without any character that a file system or a shell would read as more than a letter.
QString fileNameFrom(const QString &name);

} // namespace runboard
