#include "models/analysis/heatmaps/pivot.h"

#include "models/analysis/matrix/axisvocabulary.h"
#include "models/analysis/matrix/jobname.h"
#include "models/domain/base/text.h"

#include <QSet>

namespace runboard {
namespace {

/// Beyond these, axes go on the rows untried: the search doubles with each one.
constexpr qsizetype mostAxesTried = 8;

QStringList valuesOn(const Matrix &matrix, const Matrix::Entry &entry, const QStringList &axes)
{
    QStringList values;
    for (const QString &axis : axes)
        values.append(matrix.shownValue(entry, matrix.axes.indexOf(axis)));
    return values;
}

double awkwardness(const Matrix &matrix, const Arrangement &arrangement)
{
    QSet<QStringList> rowValues;
    QSet<QStringList> columnValues;
    for (const Matrix::Entry &entry : matrix.entries) {
        rowValues.insert(valuesOn(matrix, entry, arrangement.rows));
        columnValues.insert(valuesOn(matrix, entry, arrangement.columns));
    }
    const auto rows = double(rowValues.size());
    const auto columns = double(columnValues.size());
    const double overflow = std::max({1.0, rows / 8, columns / 9});
    const double gaps = rows * columns / double(matrix.entries.size());
    const auto deepHeaders = double(std::max<qsizetype>(0, arrangement.columns.size() - 2));
    return overflow + 0.5 * gaps + 0.3 * deepHeaders + 0.02 * columns
        + 0.01 * double(std::abs(arrangement.rows.size() - arrangement.columns.size()));
}

struct HeaderOrder
{
    bool operator()(const QStringList &left, const QStringList &right) const
    {
        return std::ranges::lexicographical_compare(left, right, naturalLess);
    }
};
using HeaderPlaces = std::map<QStringList, int, HeaderOrder>;

/// Numbers the places in their order. Anything after the axes' values only keeps twins apart.
std::vector<HeatGrid::Header> headersOf(HeaderPlaces &places, const QStringList &axes)
{
    std::vector<HeatGrid::Header> headers;
    for (auto &[values, index] : places) {
        index = int(headers.size());
        HeatGrid::Header &header = headers.emplace_back(HeatGrid::Header{values.join(u'\n')});
        QStringList description;
        for (qsizetype level = 0; level < axes.size(); ++level) {
            header.levels.append(values[level].isEmpty() ? u"–"_s : printable(values[level]));
            description.append(printable(axes[level]) + u": "_s + header.levels.last());
        }
        header.description = description.join(u", ");
    }
    return headers;
}

HeatGrid crossGrid(const ExplainedRun &run, const JobSet &set, const Arrangement &arrangement)
{
    QHash<QString, const Matrix::Entry *> entries;
    for (const Matrix::Entry &entry : set.matrix->entries)
        entries.insert(entry.jobName, &entry);

    HeaderPlaces rows;
    HeaderPlaces columns;
    QHash<QStringList, int> seen;
    std::vector<std::pair<QStringList, QStringList>> places;
    for (const Execution *job : set.jobs) {
        const Matrix::Entry &entry = *entries.value(job->job.name);
        const auto &[row, column] =
            places.emplace_back(valuesOn(*set.matrix, entry, arrangement.rows) << QString::number(seen[entry.values]++),
                                valuesOn(*set.matrix, entry, arrangement.columns));
        rows.try_emplace(row);
        columns.try_emplace(column);
    }

    HeatGrid grid{headersOf(rows, arrangement.rows), headersOf(columns, arrangement.columns)};

    for (size_t index = 0; index < places.size(); ++index)
        grid.cells.push_back({rows[places[index].first], columns[places[index].second], {&run, set.jobs[index]}});
    return grid;
}

HeatGrid wrappedGrid(const ExplainedRun &run, const JobSet &set, int width)
{
    std::vector<const Execution *> jobs = set.jobs;
    std::ranges::sort(jobs, naturalLess, &Execution::key);
    const QStringList axes = set.matrix ? set.matrix->varyingAxes() : QStringList();

    const int columns = std::clamp(int(jobs.size()), 1, std::max(1, width));
    HeatGrid grid;
    for (const Execution *job : jobs) {
        const auto place = int(grid.cells.size());
        grid.cells.push_back({place / columns, place % columns, {&run, job}});
        QString label;
        if (!axes.isEmpty())
            label = valuesOn(*set.matrix, *run.layout->find(job->job.name)->entry, axes).first();
        grid.labels.append(printable(label.isEmpty() ? job->shortLabel() : label));
    }

    for (int column = 0; column < columns; ++column)
        grid.columns.push_back({QString::number(column)});
    while (grid.rows.size() * grid.columns.size() < jobs.size())
        grid.rows.push_back({QString::number(grid.rows.size())});

    return grid;
}

} // namespace

std::vector<JobSet> jobSets(const ExplainedRun &run, int attempt)
{
    const JobLayout &layout = *run.layout;
    std::vector<JobSet> sets;
    for (const Matrix &matrix : layout.matrices())
        sets.push_back({&matrix});
    sets.emplace_back();

    for (const Execution *job : run.jobsOf(attempt)) {
        if (isUnexpanded(job->job.name))
            continue;
        const auto position = layout.find(job->job.name);
        const bool inMatrix = position && position->matrix->entries.size() > 1;
        JobSet &set = inMatrix ? sets[size_t(position->matrix - layout.matrices().data())] : sets.back();
        set.jobs.push_back(job);
        set.worst = std::min(set.worst, job->outcome);
    }
    std::erase_if(sets, [](const JobSet &set) { return set.jobs.empty(); });
    return sets;
}

Arrangement arrange(const Matrix &matrix, const Arrangement &wanted)
{
    const QStringList axes = matrix.tellingAxes(isUnnamedAxis);
    const auto current = [&](const QStringList &stored) {
        QStringList names;
        for (const QString &name : stored)
            names.append(matrix.axes.contains(name) ? name : matrix.axes.value(matrix.givenAxes.indexOf(name)));
        names.removeAll(shardCountAxis);
        return names;
    };
    if (Arrangement kept{current(wanted.rows), current(wanted.columns)};
        std::ranges::is_permutation(kept.rows + kept.columns, axes)
        || std::ranges::is_permutation(kept.rows + kept.columns, matrix.varyingAxes()))
        return kept;

    Arrangement best{axes};
    // Where one axis alone tells the jobs apart, crossing it with the others would only draw a diagonal.
    if (std::ranges::any_of(axes, [&](const QString &axis) {
            return matrix.valuesOf(matrix.axes.indexOf(axis)).size() == std::ssize(matrix.entries);
        }))
        return best;
    double least = std::numeric_limits<double>::max();
    const qsizetype tried = std::min(axes.size(), mostAxesTried);
    for (unsigned onTop = 1; onTop + 1 < (1U << tried); ++onTop) {
        Arrangement candidate;
        for (qsizetype axis = 0; axis < axes.size(); ++axis)
            (axis < tried && (onTop >> axis & 1U) ? candidate.columns : candidate.rows).append(axes[axis]);
        if (const double score = awkwardness(matrix, candidate); score < least) {
            least = score;
            best = candidate;
        }
    }
    return best;
}

HeatGrid pivotGrid(const ExplainedRunPtr &run, const JobSet &set, const Arrangement &arrangement, int listWidth)
{
    const bool isList = !set.matrix || arrangement.rows.size() + arrangement.columns.size() < 2;
    HeatGrid grid = isList ? wrappedGrid(*run, set, listWidth) : crossGrid(*run, set, arrangement);
    grid.runs = {run};
    grid.finish();
    return grid;
}

} // namespace runboard
