#pragma once

#include <QString>

/// What a path alone says about a file, by common convention.
namespace runboard {

/// Whether it is in a folder of tests, documents, examples, scripts or other people's code.
bool isBesideTheProduct(const QString &path);

/// One name for the extensions that a report measures together, such as "js" for .ts too. Empty for tests, build
/// settings, headers and what else a report need not list.
QString productLanguageOf(const QString &path);

/// Whether a report's path starts outside the repository's own folders: at a root, a build folder or a Go module.
bool startsElsewhere(const QString &path);

} // namespace runboard
