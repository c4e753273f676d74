#include "models/topics/jobs/heattable.h"

#include "models/topics/jobs/runtext.h"

namespace runboard {

namespace {

/// Neighbours that have the same label, under the same labels above, become one cell.
void joinSpans(QList<HeatTable::Row> &headers, int firstColumn)
{
    for (qsizetype level = 0; level < headers.size(); ++level) {
        HeatTable::Row &row = headers[level];
        for (qsizetype column = firstColumn, start = column; column < row.size(); ++column) {
            const bool joins = column > start && row[column].text == row[start].text
                && (level == 0 || headers[level - 1][column].span == 0);
            start = joins ? start : column;
            row[column].span = 0;
            ++row[start].span;
        }
    }
}

} // namespace

Heat heatOf(const HeatGrid &grid, const HeatGrid::Cell &cell, Measure measure)
{
    if (!cell.ref.job)
        return {markOf(cell.ref.outcome())};
    const Execution &job = *cell.ref.job;
    const auto share = [](std::optional<Seconds> time, Seconds scale) {
        return time ? std::optional(std::min(1.0, double(time->count()) / double(std::max(scale, 1s).count())))
                    : std::nullopt;
    };
    Heat heat{markOf(job)};
    if (measure == Measure::Outcome)
        return heat;
    if (measure == Measure::FailureRate && cell.failureRate >= 0)
        heat = {heat.mark, cell.failureRate, Tone::Bad};
    else if (measure == Measure::Duration)
        heat.level = share(job.runnerTime, grid.longDuration);
    else if (measure == Measure::QueueTime)
        heat.level = share(job.queueTime, grid.longQueue);
    if (!heat.level)
        heat.mark.tone = Tone::Quiet;
    return heat;
}

QString figureOf(const HeatGrid::Cell &cell, Measure measure)
{
    if (!cell.ref.job)
        return outcomeText(cell.ref.outcome()).toLower();
    const Execution &job = *cell.ref.job;
    switch (measure) {
    case Measure::FailureRate:
        return cell.failureRate >= 0 ? percentText(cell.failureRate) : QString();
    case Measure::Duration:
        return job.runnerTime ? durationText(*job.runnerTime) : QString();
    case Measure::QueueTime:
        return job.queueTime ? durationText(*job.queueTime) : QString();
    case Measure::Outcome:
        break;
    }
    if (job.passedOnRetry)
        return Tr::tr("flaky");
    if (!job.runnerTime)
        return job.outcome == Outcome::Cancelled ? Tr::tr("not started") : outcomeText(job.outcome).toLower();
    return job.outcome == Outcome::Passed ? roughDurationText(*job.runnerTime) : durationText(*job.runnerTime);
}

QString cellDescription(const HeatGrid::Cell &cell)
{
    const auto &[run, job] = cell.ref;
    if (!job)
        return sentences({Tr::tr("%1: %2").arg(run->label(), summaryText(*run).headline), missingParts(*run)});
    QStringList lines{job->label(), u"%1: %2"_s.arg(run->label(), jobSentence(*job))};
    if (job->queueTime)
        lines.append(Tr::tr("Queued for %1").arg(durationText(*job->queueTime)));
    if (cell.failureRate > 0)
        lines.append(Tr::tr("Failure rate %1").arg(percentText(cell.failureRate)));
    if (job->cancellation)
        lines.append(stopSentence(*run, *job));
    else if (const JobError *error = job->error())
        lines.append(shortened(error->headline(), 200));
    return lines.join(u'\n');
}

QString HeatTable::Cell::plainText() const
{
    return dotted({heat ? (glyphText(heat->mark.glyph) + u' ' + text).trimmed() : text, note});
}

HeatTable HeatTable::of(const HeatGrid &grid, bool isCompact, Measure measure)
{
    HeatTable table;
    if (grid.cells.empty())
        return table;
    table.sideColumns = int(grid.rows.front().levels.size());
    const auto header = [](const QString &text) { return Cell{.text = printable(text), .isHeader = true}; };
    for (qsizetype level = 0; level < grid.columns.front().levels.size(); ++level) {
        Row &row = table.headers.emplace_back(table.sideColumns, header({}));
        for (const HeatGrid::Header &column : grid.columns)
            row.append(header(column.levels.value(level)));
    }
    joinSpans(table.headers, table.sideColumns);

    for (int index = 0; index < std::ssize(grid.rows); ++index) {
        Row &row = table.rows.emplace_back();
        for (int level = 0; level < table.sideColumns; ++level)
            row.append(header(grid.rows[size_t(index)].levels.value(level)));
        for (int column = 0; column < std::ssize(grid.columns); ++column) {
            Cell &tile = row.emplace_back();
            const HeatGrid::Cell *cell = grid.at(index, column);
            if (!cell)
                continue;
            const QString name = printable(grid.labels.value(index * std::ssize(grid.columns) + column));
            const QString figure = isCompact ? QString() : figureOf(*cell, measure);
            tile = {.text = name.isEmpty() ? figure : name,
                    .note = name.isEmpty() ? QString() : figure,
                    .heat = heatOf(grid, *cell, measure),
                    .description = printable(cellDescription(*cell))};
        }
    }
    return table;
}

QList<HeatTable> HeatTable::slices(int mostColumns) const
{
    QList<HeatTable> parts;
    for (qsizetype first = sideColumns; first < columnCount(); first += mostColumns) {
        HeatTable &part = parts.emplace_back(*this);
        for (QList<Row> *lines : {&part.headers, &part.rows}) {
            for (Row &row : *lines)
                row = row.first(sideColumns) + row.mid(first, mostColumns);
        }
        joinSpans(part.headers, sideColumns);
    }
    return parts;
}

QList<QStringList> HeatTable::plainRows() const
{
    QList<QStringList> lines{QStringList(columnCount())};
    for (const Row &header : headers) {
        for (qsizetype column = 0; column < header.size(); ++column)
            lines[0][column] = (lines[0][column] + u' ' + header[column].text).trimmed();
    }
    for (const Row &row : rows)
        std::ranges::transform(row, std::back_inserter(lines.emplace_back()), &Cell::plainText);
    return lines;
}

} // namespace runboard
