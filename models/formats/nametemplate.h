#pragma once

#include <QHash>
#include <QStringList>

namespace runboard {

/// Stands for text that only the run could tell.
inline constexpr QChar unknownText = QChar(0xE000);

struct FilledTemplate
{
    QString text;
    /// The paths that it read, such as "matrix.os", in lower case.
    QStringList paths;
};

/// Fills in the `${{ }}` of a job's name from `values`, which are by lower-case path. It knows paths, literals,
/// `==`, `!=`, `&&` and `||`, and deliberately no more: anything else becomes `unknownText`.
/// A path below one of `knownRoots` that has no value is empty.
FilledTemplate fillTemplate(const QString &text, const QHash<QString, QString> &values, const QStringList &knownRoots);

} // namespace runboard
