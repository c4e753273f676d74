#pragma once

#include "models/session/sharing.h"
#include <QWidget>

namespace runboard {

/// These ask for the file, show the progress, and hand `done` a sentence on what came of it.
void askToExportHistory(QWidget *window, Sharing &sharing, const std::optional<Project> &only,
                        const std::function<void(const QString &)> &done);
void askToImportHistory(QWidget *window, Sharing &sharing, const std::function<void(const QString &)> &done);

} // namespace runboard
