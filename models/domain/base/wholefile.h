#pragma once

#include "models/domain/base/result.h"

#include <QStringList>
#include <functional>

namespace runboard {

/// The names, with wildcards, of what Runboard keeps in a data folder.
QStringList dataFolderEntries();

/// Takes the next piece of a file.
using Output = std::function<void(const QByteArray &)>;

/// Replaces `path` only once all that `produce` gives is written. An empty path is standard output.
/// It refuses the files of any data folder, by whatever path or link they are named.
[[nodiscard]] Done writeWholeFile(const std::function<Done(const Output &)> &produce, const QString &path);
[[nodiscard]] Done writeWholeFile(const QByteArray &bytes, const QString &path);

} // namespace runboard
