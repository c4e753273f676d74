#pragma once

#include "models/domain/projects/project.h"
#include <QByteArray>
#include <QCborMap>

/// A project's preferences as the CBOR map that the store keeps.
namespace runboard::packing {

QCborMap packTexts(const QMap<QString, QString> &texts);
QMap<QString, QString> unpackTexts(const QCborValue &map);

QByteArray packPreferences(const Preferences &preferences);
Preferences unpackPreferences(const QByteArray &bytes);

/// What syncing has learned about a project beyond its columns, as the CBOR map that the store keeps.
QByteArray packSyncState(const Project &project);
/// The other marks must have been read already.
void unpackSyncState(const QByteArray &bytes, Project &project);

} // namespace runboard::packing
