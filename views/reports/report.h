#pragma once

#include "models/domain/base/wholefile.h"
#include "models/topics/report.h"

namespace runboard {

/// As --format takes them.
QStringList reportFormats();
/// By its extension; empty for one that names no format.
QString formatOfFile(const QString &path);
/// It measures text, and so needs a QGuiApplication.
bool needsFonts(const QString &format);

/// An unknown format gives text. JSON and CSV are written as they are read, so they can be of any length.
[[nodiscard]] Done writeReport(const QString &format, Index &index, const std::vector<ScopePtr> &scopes,
                               const Output &output, const ReportChoice &choice = {});

} // namespace runboard
