#include "models/domain/projects/project.h"

#include <algorithm>

namespace runboard {

void SyncMarks::rewindTo(std::optional<Time> time)
{
    const Time end = time.value_or(Time());
    for (std::optional<Time> *mark : {&syncedAt, &sweptAt, &relistAt}) {
        if (*mark > end)
            *mark = end;
    }
    listed.cutAt(end);
    for (TimeRanges &ranges : listedOnBranch)
        ranges.cutAt(end);
    // The history that was wanted began too late as well.
    listingWasCut = true;
    listedFrom.reset();
}

bool isSameProject(const Project &stored, const Project &located)
{
    return stored.server == located.server && stored.name.compare(located.name, Qt::CaseInsensitive) == 0;
}

} // namespace runboard
