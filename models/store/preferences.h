#pragma once

#include "models/domain/project.h"

#include <QByteArray>

/// A project's preferences as the CBOR map that the store keeps.
namespace runboard::packing {

QByteArray packPreferences(const Preferences &preferences);
Preferences unpackPreferences(const QByteArray &bytes);

} // namespace runboard::packing
