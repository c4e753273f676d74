#include "models/items/jobtablemodel.h"

#include "models/domain/base/text.h"

namespace runboard {

JobTableModel::JobTableModel(QObject *parent)
    : KeyedTreeModel({{Tr::tr("Job")},
                      {Tr::tr("Runs"), Qt::AlignRight},
                      {Tr::tr("Pass rate"), Qt::AlignRight},
                      {Tr::tr("Flakes"), Qt::AlignRight},
                      {Tr::tr("Median"), Qt::AlignRight},
                      {Tr::tr("p95"), Qt::AlignRight},
                      {Tr::tr("Queued"), Qt::AlignRight},
                      {Tr::tr("Runner time"), Qt::AlignRight}},
                     parent)
{
}

void JobTableModel::setJobs(std::vector<JobStatistics> jobs)
{
    const auto owner = std::make_shared<const std::vector<JobStatistics>>(std::move(jobs));
    std::vector<Row> rows;
    rows.reserve(owner->size());
    for (const JobStatistics &job : *owner)
        rows.push_back({job.latest.key(), &job, job.latest.link()});
    setRows(std::move(rows), owner);
}

Cell JobTableModel::cell(const std::any &value, int column) const
{
    const JobStatistics &job = *std::any_cast<const JobStatistics *>(value);
    switch (column) {
    case JobColumn:
        return {.text = job.latest.shortLabel(), .note = job.latest.run.workflow, .toolTip = job.latest.label()};
    case RunsColumn:
        return Cell::number(job.runs());
    case PassRateColumn: {
        Cell rate = Cell::passRate(job.results());
        rate.tone = job.failingFor > 0 ? Tone::Bad : Tone::Plain;
        return rate;
    }
    case RetriesColumn:
        return {.text = numberText(job.passesOnRetry),
                .value = job.passesOnRetry,
                .tone = job.passesOnRetry > 0 ? Tone::Warning : Tone::Quiet,
                .toolTip = Tr::tr("Times it failed, then passed on a re-run")};
    case MedianColumn:
        return Cell::duration(job.figures.durations.median());
    case P95Column:
        return Cell::duration(job.figures.durations.percentile(95));
    case QueueColumn:
        return Cell::duration(job.figures.allWaits().median());
    default:
        return Cell::duration(job.figures.runnerTime);
    }
}

} // namespace runboard
