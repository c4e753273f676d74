#pragma once

#include "models/domain/base/result.h"
#include <QStringList>
#include <vector>

namespace runboard {

/// One value of a YAML file, at one of the places that it has once aliases are followed.
struct YamlScalar
{
    /// The keys that lead to it. An item of a list adds its place, such as "[0]". A key itself has an empty path.
    QStringList path;
    QString value;
    /// The same wherever an alias repeats it.
    int node = 0;
    /// Of its bytes in the file. Absent where they are not written as they read, as with escapes.
    std::optional<qsizetype> offset;
    int line = 0;
};

struct YamlOutline
{
    /// In the file's order.
    std::vector<YamlScalar> scalars;
    QStringList anchors;
};

[[nodiscard]] Result<YamlOutline> outlineOfYaml(const QByteArray &file);

inline bool isListPlace(const QString &key)
{
    return key.startsWith(u'[');
}

} // namespace runboard
