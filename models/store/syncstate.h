#pragma once

#include "models/domain/project.h"

namespace runboard::packing {

/// What syncing has learned about a project beyond its columns, as the CBOR map that the store keeps.
QByteArray packSyncState(const Project &project);
/// The other marks must have been read already.
void unpackSyncState(const QByteArray &bytes, Project &project);

} // namespace runboard::packing
