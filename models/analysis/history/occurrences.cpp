#include "models/analysis/history/occurrences.h"

#include "models/domain/base/text.h"

namespace runboard {

void Occurrences::addInRun(const JobMention &job)
{
    ++jobCount;
    runCount = 1;
    firstSeen = lastSeen = job.run.created;
    if (Place &place = byJob[job.key()]; place.times++ == 0)
        place.latest = job;
}

void Occurrences::addOlder(const Occurrences &older)
{
    jobCount += older.jobCount;
    runCount += older.runCount;
    firstSeen = std::min(firstSeen, older.firstSeen);
    lastSeen = std::max(lastSeen, older.lastSeen);
    for (const auto [key, before] : older.byJob.asKeyValueRange()) {
        Place &place = byJob[key];
        if (place.times == 0)
            place.latest = before.latest;
        place.times += before.times;
    }
}

std::vector<Occurrences::Place> Occurrences::places() const
{
    std::vector<Place> places(byJob.begin(), byJob.end());
    std::ranges::sort(places, [](const Place &left, const Place &right) {
        const JobMention &one = left.latest;
        const JobMention &other = right.latest;
        return one.run.workflow != other.run.workflow
            ? naturalLess(one.run.workflow, other.run.workflow)
            : naturalLess(keyInWorkflow(one.name, one.twin), keyInWorkflow(other.name, other.twin));
    });
    return places;
}

} // namespace runboard
