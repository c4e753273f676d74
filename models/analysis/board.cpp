#include "models/analysis/board.h"

#include "models/domain/text.h"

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

QStringList Board::notes() const
{
    return gaps + project().marks.problems;
}

void Board::analyse()
{
    annotations = groupAnnotations(runs);
    cancellations = groupCancellations(runs);
    deprecations = listDeprecations(runs);
    jobs = jobStatistics(runs);
    for (const RunPtr &run : runs)
        results.add(run->outcome);
    gaps = gapsIn(*this);
}

} // namespace runboard
