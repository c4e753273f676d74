#include "models/domain/address.h"

namespace runboard {

bool isSameProject(const Project &stored, const Project &located)
{
    return stored.server == located.server && stored.name.compare(located.name, Qt::CaseInsensitive) == 0;
}

} // namespace runboard
