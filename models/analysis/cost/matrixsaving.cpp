#include "models/analysis/cost/matrixsaving.h"

#include "models/analysis/cost/criticalpath.h"
#include "models/domain/base/text.h"

#include <ranges>

namespace runboard {

namespace {

constexpr size_t fewestCells = 4;

/// Tells the failures that a run brought from those that it only repeats, and from noise.
class CatchReader
{
public:
    CatchReader(const Workflow &workflow, const SavingContext &context)
        : m_faults(context.faults)
    {
        for (const Finding &flake : context.flakes) {
            if (flake.error)
                m_flakyErrors.insert(flake.error->key);
            else if (flake.workflowId == workflow.id)
                m_flakyJobs.unite({flake.jobs.begin(), flake.jobs.end()});
        }
    }

    std::vector<CaughtFailure> newFailuresIn(const RunOutline &run)
    {
        if (!isDecided(run.outcome))
            return {};
        const RunLoad load = isFailure(run.outcome) ? run.load() : RunLoad();
        Failing &before = m_failing[run.branch];
        Failing now;
        std::map<QString, CaughtFailure> bySymptom;
        for (const auto &[job, id, symptom, errorKey] : load.catches) {
            now.insert({job, symptom});
            const auto hasIt = [&, &job = job, &symptom = symptom](const Failing &failing) {
                return std::ranges::any_of(failing, [&](const auto &each) {
                    return symptom.isEmpty() ? each.first == job : each.second == symptom;
                });
            };
            const bool isNoise = (symptom.isEmpty() ? m_flakyJobs.contains(job) : m_flakyErrors.contains(errorKey))
                || !m_faults.machineOf({run.id, id}).isEmpty();
            if (!isNoise && !hasIt(before) && (run.isWatched || !hasIt(m_failingOnWatched)))
                bySymptom[symptom].insert(job);
        }
        for (const auto &each : std::as_const(before)) {
            if (load.undecided.contains(each.first))
                now.insert(each);
        }
        before = now;
        if (run.isWatched)
            m_failingOnWatched = now;
        const auto failures = std::views::values(bySymptom);
        return {failures.begin(), failures.end()};
    }

private:
    /// Jobs, each with its symptom.
    using Failing = QSet<std::pair<QString, QString>>;

    const MachineFaults &m_faults;
    QSet<QString> m_flakyErrors;
    QSet<QString> m_flakyJobs;
    QHash<QString, Failing> m_failing;
    Failing m_failingOnWatched;
};

std::vector<MatrixCell> cellsOf(const WorkflowCosts &costs, const SavingContext &context)
{
    const ExplainedRun &run = *costs.latest;
    const QSet<const Execution *> prerequisites = RunTiming(run, 1).prerequisites();
    std::map<QString, MatrixCell> cells;
    for (const Execution *job : run.jobsOf(1)) {
        const QString &name = job->job.name;
        if (!job->runnerTime || job->twin > 0)
            continue;
        const auto position = run.layout->find(name);
        QStringList values;
        for (qsizetype axis = 0; position && axis < position->matrix->axes.size(); ++axis) {
            if (const QString &title = position->matrix->axes[axis]; title != shardAxis && title != shardCountAxis)
                values.append(QStringList{position->matrix->name, title, position->entry->values[axis]}.join(u'\n'));
        }
        MatrixCell &cell = cells[position ? position->matrix->name + values.join(u'\n') : name];
        cell.jobs.append(name);
        cell.axisValues = values;
        cell.standsAlone = !position;
        cell.cost += double(std::max(costs.jobs.jobs.value(name).usualPass(),
                                     costs.jobs.jobs.value(name).passes > 0 ? 0s : *job->runnerTime)
                                .count());
        cell.mustStay = cell.mustStay || (position && values.isEmpty()) || prerequisites.contains(job)
            || context.requiredChecks.contains(name) || !costs.olderJobs.contains(name);
    }
    const auto all = std::views::values(cells);
    return {all.begin(), all.end()};
}

} // namespace

std::optional<Saving> matrixSavingOf(const WorkflowCosts &costs, const SavingContext &context)
{
    const std::vector<MatrixCell> cells = costs.latest ? cellsOf(costs, context) : std::vector<MatrixCell>();
    if (cells.size() < fewestCells)
        return std::nullopt;
    std::vector<CaughtFailure> older;
    std::vector<CaughtFailure> newer;
    CatchReader reader(costs.workflow, context);
    for (size_t place = 0; place < costs.runs.size(); ++place)
        std::ranges::move(reader.newFailuresIn(costs.runs[place]),
                          std::back_inserter(place < costs.olderRunCount() ? older : newer));

    const auto isInView = [&](bool isWatched) {
        return std::ranges::any_of(costs.runs,
                                   [&](const RunOutline &run) { return run.isInView && run.isWatched == isWatched; });
    };
    Saving saving{.kind = Saving::Kind::Matrix,
                  .workflow = costs.workflow.name,
                  .outOf = int(cells.size()),
                  .cover = coverWithCells(cells, older, newer),
                  .isOnlyOnPullRequests = isInView(true) && isInView(false),
                  .evidence = Link{costs.latest->run.id}};
    saving.count = int(saving.cover.dropped.size());
    if (saving.cover.isAdvisable()) {
        for (const size_t cell : saving.cover.dropped)
            saving.jobs += cells[cell].jobs;
    }
    using enum JobCostTally::Kind;
    for (const QString &job : std::as_const(saving.jobs))
        saving.spend.add(costs.jobs.jobs.value(job).spend(
            context.prices, {Unwatched, saving.isOnlyOnPullRequests ? Unwatched : Other}));
    return saving;
}

} // namespace runboard
