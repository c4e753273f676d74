#pragma once

#include "models/analysis/patch/deprecationpatch.h"

namespace runboard::test {

/// An open one, as a warning about an old Node.js or a retiring label gives it.
Deprecation deprecated(const QString &subject);
/// The files after the real `git apply`. Empty if it refuses the patch.
QMap<QString, QByteArray> appliedByGit(const QMap<QString, QByteArray> &files, const QByteArray &diff);

} // namespace runboard::test
