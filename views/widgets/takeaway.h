#pragma once

#include "models/domain/result.h"
#include "views/pictures/picture.h"
#include "views/reports/table.h"

#include <QWidget>

/// What can be taken out of a widget, by its context menu or by Export.
namespace runboard {

inline constexpr auto copyActionName = QLatin1StringView("copyTable");
inline constexpr auto pictureActionName = QLatin1StringView("savePicture");

void offerCopy(QWidget &widget, const std::function<Table()> &table);
void offerPicture(QWidget &widget, const std::function<Picture()> &picture);

/// Asks where to save. `filters` are as in "PNG (*.png)", and a name with no extension takes the chosen one's.
void askWhereToSave(QWidget *parent, const QString &name, const QStringList &filters,
                    const std::function<void(const QString &)> &chosen);
/// Makes the bytes and writes them on another thread, and tells the user if that fails.
void saveInBackground(QWidget *parent, const QString &path, const std::function<Result<QByteArray>()> &make,
                      const std::function<void()> &saved = {});

} // namespace runboard
