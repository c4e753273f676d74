#include "models/analysis/heatmaps/historygrid.h"

#include "models/analysis/matrix/jobname.h"
#include "models/domain/base/text.h"

#include <bit>
#include <ranges>

namespace runboard {

namespace {

constexpr int resultsThatAreRecent = 15;
/// A job that so many of the latest runs lack has probably left the workflow.
constexpr int runsUntilGone = 5;
constexpr size_t mostRowsWithoutHeadings = 12;

struct JobRow
{
    QString key;
    std::vector<HeatGrid::Cell> cells;
    int failingFor = 0;
    int recentFailures = 0;

    void countFailures()
    {
        for (int results = 0; const HeatGrid::Cell &cell : std::views::reverse(cells)) {
            const Execution &job = *cell.ref.job;
            if (!isDecided(job.outcome))
                continue;
            failingFor += int(failingFor == results && isFailure(job.outcome));
            recentFailures += int(results++ < resultsThatAreRecent && (isFailure(job.outcome) || job.passedOnRetry));
        }
    }
};

HeatGrid::Header headerOf(const JobRow &row, QHash<const Matrix *, QStringList> &varyingAxes)
{
    const auto [run, job] = row.cells.back().ref;
    HeatGrid::Header header{.key = row.key,
                            .levels = {printable(job->shortLabel())},
                            .description = printable(job->label()),
                            .labelInGroup = printable(job->shortLabel()),
                            .isQuiet = row.recentFailures == 0};
    const auto position = run->layout->find(job->job.name);
    if (!position || position->matrix->entries.size() < 2)
        return header;
    const Matrix &matrix = *position->matrix;
    if (!varyingAxes.contains(&matrix))
        varyingAxes.insert(&matrix, matrix.tellingAxes([](const QString &axis) { return axis != shardAxis; }));
    QStringList values;
    for (const QString &axis : varyingAxes.value(&matrix))
        values.append(matrix.shownValue(*position->entry, matrix.axes.indexOf(axis)));
    header.group = matrix.title;
    if (job->twin == 0 && !dotted(values).isEmpty())
        header.labelInGroup = printable(dotted(values));
    if (run->layout->matrices().size() == 1 && values.size() > 1)
        header.levels = {header.labelInGroup};
    return header;
}

void addRollingFailureRates(HeatGrid &grid)
{
    constexpr int window = 10;
    unsigned failures = 0;
    int decided = 0;
    for (int row = 0; HeatGrid::Cell & cell : grid.cells) {
        if (std::exchange(row, cell.row) != cell.row) {
            failures = 0;
            decided = 0;
        }
        if (!isDecided(cell.ref.job->outcome))
            continue;
        failures = ((failures << 1) | unsigned(isFailure(cell.ref.job->outcome))) & ((1U << window) - 1);
        cell.failureRate = float(std::popcount(failures)) / float(std::min(++decided, window));
    }
}

} // namespace

HeatGrid historyGrid(std::vector<ExplainedRunPtr> runs)
{
    HeatGrid grid{.runs = std::move(runs)};
    QHash<QString, std::vector<HeatGrid::Cell>> byJob;
    QList<int> columnsWithJobs;
    for (const ExplainedRunPtr &run : std::views::reverse(grid.runs)) {
        for (const Execution *job : run->latestJobs()) {
            if (!isUnexpanded(job->job.name))
                byJob[job->key()].push_back({0, int(grid.columns.size()), {run.get(), job}});
        }
        if (!run->executions.empty())
            columnsWithJobs.append(int(grid.columns.size()));
        grid.columns.push_back(
            {.key = run->run.id.value, .levels = {dayText(toLocal(run->run.created).date())}, .run = run.get()});
    }
    const int goneBefore = columnsWithJobs.value(columnsWithJobs.size() - runsUntilGone);
    std::vector<JobRow> rows;
    for (const auto [key, cells] : byJob.asKeyValueRange()) {
        JobRow &row = rows.emplace_back(JobRow{cells.back().ref.key(), std::move(cells)});
        if (row.cells.back().column >= goneBefore)
            row.countFailures();
    }
    std::ranges::sort(rows, [goneBefore](const JobRow &left, const JobRow &right) {
        const auto trouble = [goneBefore](const JobRow &row) {
            return std::tuple(row.failingFor, row.recentFailures, row.cells.back().column >= goneBefore);
        };
        return trouble(left) != trouble(right) ? trouble(left) > trouble(right) : naturalLess(left.key, right.key);
    });

    QHash<const Matrix *, QStringList> varyingAxes;
    for (const JobRow &row : rows) {
        for (const HeatGrid::Cell &cell : row.cells)
            grid.cells.emplace_back(cell).row = int(grid.rows.size());
        grid.rows.push_back(headerOf(row, varyingAxes));
    }
    grid.finish();
    addRollingFailureRates(grid);
    return grid;
}

HeatGrid foldedHistory(const HeatGrid &history, const QSet<QString> &toggled)
{
    const auto isInFirstGroup = [&](const HeatGrid::Header &row) { return row.group == history.rows.front().group; };
    if (history.rows.size() <= mostRowsWithoutHeadings || std::ranges::all_of(history.rows, isInFirstGroup))
        return history;

    const bool hasTrouble = !history.rows.front().isQuiet;
    const QString quietKey = u"quiet"_s;
    QStringList keys;
    QHash<QString, QList<size_t>> members;
    for (size_t index = 0; index < history.rows.size(); ++index) {
        const HeatGrid::Header &row = history.rows[index];
        const QString key = row.isQuiet && hasTrouble ? quietKey : u"group/"_s + row.group;
        if (!members.contains(key))
            keys.append(key);
        members[key].append(index);
    }

    HeatGrid folded = history;
    folded.rows.clear();
    std::vector<int> places(history.rows.size());
    for (const QString &key : std::as_const(keys)) {
        const QList<size_t> own = members.value(key);
        const HeatGrid::Header &first = history.rows[own.first()];
        const bool isOpen = (key == quietKey) == toggled.contains(key);
        const QString title = key == quietKey ? Tr::tr("%n jobs with no recent failure", nullptr, int(own.size()))
            : first.group.isEmpty()           ? Tr::tr("Other jobs")
                                              : printable(first.group);
        folded.rows.push_back({.key = key,
                               .levels = {title},
                               .description = title,
                               .fold = isOpen ? HeatGrid::Fold::Open : HeatGrid::Fold::Closed});
        for (const size_t index : own) {
            if (isOpen) {
                HeatGrid::Header &row = folded.rows.emplace_back(history.rows[index]);
                row.fold = HeatGrid::Fold::Member;
                row.levels = key == quietKey ? row.levels : QStringList{row.labelInGroup};
            }
            places[index] = int(folded.rows.size()) - 1;
        }
    }
    for (HeatGrid::Cell &cell : folded.cells)
        cell.row = places[size_t(cell.row)];
    folded.finish();
    return folded;
}

} // namespace runboard
