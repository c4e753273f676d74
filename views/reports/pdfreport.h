#pragma once

#include "models/topics/output/document.h"
#include <QFont>

namespace runboard {

/// On A4, with its text as text and its charts as vectors. It needs a QGuiApplication, but no display.
QByteArray pdfReport(const Document &document, const QFont &font);

} // namespace runboard
