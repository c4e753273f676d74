#pragma once

#include <QString>

namespace runboard {

bool isOpenToOthers(const QString &path);
/// It is a folder for everyone's files, as /tmp is even while it is empty.
bool isForEveryone(const QString &path);
/// For a folder, that includes what it holds.
bool closeToOthers(const QString &path);

} // namespace runboard
