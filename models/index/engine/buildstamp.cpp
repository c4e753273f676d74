#include "models/index/engine/buildstamp.h"

#include <QHash>
#include <climits>
#include <indexstamp.h>

namespace runboard::indexing {

int buildStamp()
{
    return int(qHash(QByteArray(RUNBOARD_INDEX_STAMP) + qVersion()) % INT_MAX) + 1;
}

} // namespace runboard::indexing
