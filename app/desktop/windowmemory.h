#pragma once

#include "views/window/shell/mainwindow.h"

#include <QSettings>

namespace runboard::windowmemory {

void save(QSettings &settings, const MainWindow &window, const Selection &selection);
ProjectId project(const QSettings &settings);
/// That project, with its filters.
Selection selection(const QSettings &settings);
QByteArray geometry(const QSettings &settings);
QVariantMap viewState(const QSettings &settings);

} // namespace runboard::windowmemory
