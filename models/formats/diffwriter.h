#pragma once

#include <QByteArray>
#include <QString>

namespace runboard {

/// What `git diff` would write for a file in which lines have changed, but none has come or gone. Empty if none has.
QByteArray diffOfChangedLines(const QString &path, const QByteArray &before, const QByteArray &after);

} // namespace runboard
