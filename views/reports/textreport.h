#pragma once

#include "models/topics/output/document.h"

namespace runboard {

/// For a person at a terminal.
QByteArray textReport(const Document &document);

/// Lines up rows for a terminal. Every cell is made printable, and a long one is cut.
QStringList textTable(const QList<QStringList> &cells, const QString &indent = {});
/// With each row's note on a line of its own.
QStringList tableLines(const Table &table);

} // namespace runboard
