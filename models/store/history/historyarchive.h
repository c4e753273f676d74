#pragma once

#include "models/domain/base/result.h"
#include "models/domain/projects/historytransfer.h"

namespace runboard::store {

/// A history file is a store in a wrapping that shows any damage: the line "RUNBOARD-HISTORY", the store's format,
/// blocks of at most 1 MB by qCompress, each after its length, a length of 0, and the SHA-256 of all that. Numbers have
/// 32 bits, the highest byte first.
[[nodiscard]] Done writeArchive(const QString &storeFile, const QString &path, const TransferProgress &progress);
/// Checks the checksum and the limits before it unpacks anything.
[[nodiscard]] Done readArchive(const QString &path, const QString &storeFile, const TransferProgress &progress);

} // namespace runboard::store
