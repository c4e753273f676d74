#pragma once

#include "models/domain/project.h"

#include <QByteArray>
#include <QCborMap>

/// A project's preferences as the CBOR map that the store keeps.
namespace runboard::packing {

QCborMap packTexts(const QMap<QString, QString> &texts);
QMap<QString, QString> unpackTexts(const QCborValue &map);

QByteArray packPreferences(const Preferences &preferences);
Preferences unpackPreferences(const QByteArray &bytes);

} // namespace runboard::packing
