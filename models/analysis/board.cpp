#include "models/analysis/board.h"

#include "models/analysis/findings/findings.h"
#include "models/domain/text.h"

#include <future>

namespace runboard {
namespace {

QStringList gapsIn(const Board &board)
{
    std::map<Details, int> counts;
    for (const RunPtr &run : board.runs)
        ++counts[run->run.details];

    const SyncMarks &marks = board.project().marks;
    QStringList gaps;
    if (!marks.syncedAt)
        gaps.append(Tr::tr("The project has not been synced yet."));
    if (const int runs = counts[Details::JobsDue])
        gaps.append(Tr::tr("The jobs of %Ln run(s) have not been fetched yet.", nullptr, runs));
    if (const int runs = counts[Details::AnnotationsDue])
        gaps.append(Tr::tr("The annotations of %Ln run(s) have not all been fetched yet.", nullptr, runs));
    if (const int runs = counts[Details::AnnotationsRefused])
        gaps.append(Tr::tr("The annotations of %Ln run(s) are missing: %1", nullptr, runs)
                        .arg(marks.refusal.isEmpty() ? Tr::tr("the token may not read checks.") : marks.refusal));
    if (const int runs = counts[Details::Gone])
        gaps.append(Tr::tr("The server deleted %Ln run(s) before {its|their} jobs and annotations were all fetched.",
                           nullptr, runs));
    return gaps;
}

} // namespace

std::optional<TimeRange> Board::period() const
{
    return filter.since && !beyondPeriod ? std::optional(TimeRange{*filter.since, now}) : std::nullopt;
}

QStringList Board::blindSpots() const
{
    QStringList sentences = project().abilities.blindSpots;
    if (!project().abilities.annotates)
        sentences.prepend(Tr::tr(
            "This service has no annotations: errors and deprecations are read from the logs of the latest failures, so others may be missing."));
    return sentences;
}

QStringList Board::notes() const
{
    QStringList notes = gaps + project().marks.problems + forge.notes + forge.coverageNotes + blindSpots();
    if (project().replaced)
        notes.prepend(Tr::tr(
            "This project was deleted, and another one has its address. Its history is kept, and is no longer synced."));
    for (const RunPtr &run : runs) {
        if (const auto &definition = run->layout->definition(); definition && !definition->problem().isEmpty())
            notes.append(definition->problem());
    }
    notes.removeDuplicates();
    return notes;
}

void Board::analyse()
{
    // These take about as long as the rest.
    std::future<void> grouping = std::async(std::launch::async, [this] {
        annotations = groupAnnotations(runs);
        cancellations = groupCancellations(runs);
    });
    for (Deprecation &item : listDeprecations(runs, project(), workflows))
        (item.open ? deprecations : closedDeprecations).push_back(std::move(item));
    jobs = jobStatistics(runs);
    for (const RunPtr &run : runs)
        results.add(run->outcome);
    grouping.get();
    conclude();
}

void Board::conclude()
{
    gaps = gapsIn(*this);
    findings = findingsOf(*this);
}

} // namespace runboard
