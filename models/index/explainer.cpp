#include "models/index/explainer.h"

#include "models/analysis/joblayouts.h"

#include <future>

#if __has_include(<malloc.h>)
#include <malloc.h>
#endif

namespace runboard {
namespace {

constexpr size_t runsReadAtATime = 64;
constexpr size_t runsWorthTidyingAfter = 500;

} // namespace

Explainer::Explainer(Database &database, const Project &project)
    : m_reader(database, project)
{
}

bool Explainer::useLayouts(std::vector<WorkflowFiles> files, const QMap<QString, AxisSettings> &axes)
{
    if (files == m_files && axes == m_axes)
        return false;
    m_files = std::move(files);
    m_axes = axes;
    m_definitions.clear();
    m_layouts.clear();
    m_explained.clear();
    return true;
}

RunPtr Explainer::remembered(const Run &run)
{
    const auto known = m_explained.find(run.id.value);
    if (known == m_explained.end() || (*known)->run.revision != run.revision)
        return nullptr;
    if ((*known)->run.workflow != run.workflow || (*known)->run.pullRequest != run.pullRequest
        || (*known)->run.inheritedBranch != run.inheritedBranch) {
        auto renamed = std::make_shared<ExplainedRun>(**known);
        renamed->run = run;
        *known = std::move(renamed);
    }
    return *known;
}

Result<std::vector<RunPtr>> Explainer::explained(std::vector<Run> runs, RunReader::Depth depth)
{
    const bool remembers = depth == RunReader::Depth::Jobs;
    std::vector<RunPtr> results(runs.size());
    std::vector<Run> unread;
    std::vector<size_t> places;
    for (size_t index = 0; index < runs.size(); ++index) {
        results[index] = remembers ? remembered(runs[index]) : nullptr;
        if (!results[index]) {
            unread.push_back(std::move(runs[index]));
            places.push_back(index);
        }
    }

    auto place = places.begin();
    const auto keep = [&](ExplainedRun run) {
        const RunPtr &result = results[*place++] = std::make_shared<const ExplainedRun>(std::move(run));
        if (remembers)
            m_explained.insert(result->run.id.value, result);
    };
    return explainEach(unread, depth, keep).map([&] { return std::move(results); });
}

Result<std::vector<RunCost>> Explainer::costs(std::vector<Run> runs)
{
    std::vector<RunCost> costs;
    std::erase_if(runs, [&](const Run &run) {
        const auto known = m_costs.constFind(run.id.value);
        if (known == m_costs.cend() || known->first != run.revision)
            return false;
        costs.push_back(known->second);
        return true;
    });
    const auto keep = [&](const ExplainedRun &run) {
        m_costs.insert(run.run.id.value, {run.run.revision, costs.emplace_back(RunCost::of(run))});
    };
    return explainEach(runs, RunReader::Depth::Jobs, keep).map([&] { return std::move(costs); });
}

Done Explainer::explainEach(std::vector<Run> &runs, RunReader::Depth depth,
                            const std::function<void(ExplainedRun)> &use)
{
    // Reading takes about as long as explaining, so another thread keeps one batch ahead.
    const auto batchAt = [&](size_t first) {
        first = std::min(first, runs.size());
        return std::span(runs).subspan(first, std::min(runsReadAtATime, runs.size() - first));
    };
    const auto read = [&](size_t first) {
        return batchAt(first).empty() ? Done() : m_reader.loadJobs(batchAt(first), depth);
    };
    Done loaded = read(0);
    for (size_t first = 0; loaded && first < runs.size(); first += runsReadAtATime) {
        std::future<Done> next = std::async(std::launch::async, read, first + runsReadAtATime);
        for (Run &run : batchAt(first)) {
            const std::shared_ptr<const JobLayout> layout = layoutFor(run);
            use(explain(std::move(run), m_messages, layout));
        }
        loaded = next.get();
    }
    return loaded;
}

void Explainer::forgetBefore(Time time)
{
    m_forgotten += size_t(m_explained.removeIf(
        [time](const auto &entry) { return entry.value().use_count() == 1 && entry.value()->run.created < time; }));
    if (m_forgotten < runsWorthTidyingAfter)
        return;
    m_forgotten = 0;
    m_messages = {};
    m_reader.forgetTexts();
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

std::shared_ptr<const JobLayout> Explainer::layoutFor(const Run &run)
{
    // Sorting the names takes longer than all the rest, and they mostly come in the same order.
    QStringList listed{run.workflowId};
    for (const Job &job : run.jobs) {
        if (!job.isReport)
            listed.append(job.name);
    }
    if (const auto known = m_layouts.constFind(listed); known != m_layouts.cend())
        return *known;
    const QStringList names = run.jobNames();
    const QStringList key = QStringList{run.workflowId} + names;
    if (const auto known = m_layouts.constFind(key); known != m_layouts.cend())
        return *known;

    // The file of a run with these jobs; else the workflow's latest, for as many of them as it still explains.
    auto files =
        std::ranges::find_if(m_files, [&](const WorkflowFiles &each) { return each.covers(run.workflowId, names); });
    if (files == m_files.end())
        files = std::ranges::find(m_files, run.workflowId, &WorkflowFiles::workflowId);
    std::shared_ptr<const WorkflowDefinition> &definition = m_definitions[size_t(files - m_files.begin())];
    if (!definition && files != m_files.end())
        definition = std::make_shared<const WorkflowDefinition>(run.workflowPath, files->texts);
    auto layout = std::make_shared<const JobLayout>(layoutOf(names, definition, m_axes.value(run.workflowId)));
    m_layouts.insert(key, layout);
    m_layouts.insert(listed, layout);
    return layout;
}

} // namespace runboard
