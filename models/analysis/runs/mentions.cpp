#include "models/analysis/runs/mentions.h"

#include "models/domain/base/text.h"

namespace runboard {

QString jobLabel(const QString &name, int twin)
{
    return twin == 0 ? name : Tr::tr("%1 (no. %2)").arg(name, QString::number(twin + 1));
}

} // namespace runboard
