#pragma once

#include "models/domain/result.h"

#include <QStringList>
#include <vector>

namespace runboard {

/// One value of a YAML file, and where it is written.
struct YamlScalar
{
    /// The keys that lead to it. An item of a list adds an empty one.
    QStringList path;
    QString value;
    /// Of its bytes in the file. Absent where they are not written as they read, as with escapes.
    std::optional<qsizetype> offset;
    int line = 0;
    /// The same for the items of one list, and 0 outside any.
    int list = 0;
};

/// In the file's order. An alias is not followed, so each is given once.
[[nodiscard]] Result<std::vector<YamlScalar>> scalarsOfYaml(const QByteArray &file);

} // namespace runboard
