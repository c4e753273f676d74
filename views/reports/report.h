#pragma once

#include "models/analysis/board.h"

namespace runboard {

/// As --format takes them.
QStringList reportFormats();
/// By its extension; empty for one that names no format.
QString formatOfFile(const QString &path);
/// It measures text, and so needs a QGuiApplication.
bool needsFonts(const QString &format);

/// An unknown format gives text.
QByteArray reportIn(const QString &format, std::span<const BoardPtr> boards);

} // namespace runboard
