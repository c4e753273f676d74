#pragma once

#include <QByteArray>
#include <QMap>

namespace runboard::test {

/// From contents by path.
QByteArray zipped(const QMap<QByteArray, QByteArray> &files);

} // namespace runboard::test
