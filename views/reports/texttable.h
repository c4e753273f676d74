#pragma once

#include <QStringList>

namespace runboard {

/// Lines up rows for a terminal. Every cell is made printable, and a long one is cut.
QStringList textTable(QList<QStringList> rows, const QString &indent = {});

} // namespace runboard
