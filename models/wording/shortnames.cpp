#include "models/wording/shortnames.h"

#include "models/domain/text.h"

#include <QRegularExpression>

namespace runboard {

QStringList distinguishingNames(const QStringList &names)
{
    static const QRegularExpression separators(uR"( / | ?[(),\n] ?)"_s);
    QList<QStringList> parts;
    for (const QString &name : names)
        parts.append(name.split(separators, Qt::SkipEmptyParts));
    QList<bool> isShared(parts.value(0).size(), true);
    for (const QStringList &own : std::as_const(parts)) {
        for (qsizetype index = 0; index < isShared.size(); ++index)
            isShared[index] = isShared[index] && own.value(index) == parts.first().at(index);
    }
    QStringList shortened;
    for (qsizetype which = 0; which < names.size(); ++which) {
        QStringList kept;
        for (qsizetype index = 0; index < parts.at(which).size(); ++index) {
            if (!isShared.value(index))
                kept.append(parts.at(which).at(index));
        }
        shortened.append(kept.isEmpty() || !isShared.contains(true) ? names.at(which) : dotted(kept));
    }
    return shortened;
}

} // namespace runboard
