#include "models/index/engine/explainer.h"

#include "models/analysis/matrix/joblayouts.h"
#include "models/analysis/runs/causes.h"
#include "models/analysis/tests/runtests.h"
#include "models/index/engine/indexfile.h"
#include "models/store/workflowfiles.h"

namespace runboard::indexing {

namespace {

/// The unit separator, as a job's name may hold a line break.
constexpr QChar jobNameSeparator(0x1f);

} // namespace

Explainer::Explainer(Database &store, const Project &project)
    : m_project(project)
    , m_reader(store, project)
{
    for (WorkflowFiles &files : must(store::workflowFiles(store, project.id))) {
        const size_t hash = qHash(files.texts.keys() + files.texts.values());
        m_files.push_back({std::move(files), hash});
    }
}

std::vector<ExplainedRunPtr> Explainer::explained(std::vector<Run> runs, RunReader::Depth depth,
                                                  const ErrorFinder::Excerpts &excerpts)
{
    m_interpreters.errors.setExcerpts(excerpts);
    std::vector<ExplainedRunPtr> results;
    results.reserve(runs.size());
    must(m_reader.loadJobs(runs, depth));
    for (Run &run : runs) {
        m_jobsExplained += run.jobs.size();
        const std::shared_ptr<const JobLayout> layout = layoutFor(run);
        const std::vector<Run> successors = possibleSuccessors(run);
        results.push_back(
            std::make_shared<const ExplainedRun>(explain(std::move(run), m_interpreters, layout, successors)));
    }
    return results;
}

std::vector<Run> Explainer::possibleSuccessors(const Run &run)
{
    const auto isCancelled = [](const Job &job) { return job.status.outcome == Outcome::Cancelled; };
    if (m_project.abilities.namesSupersededRuns || std::ranges::none_of(run.jobs, isCancelled))
        return {};
    return must(
        m_reader.runs({.created = supersessionWindow(run), .workflowId = run.workflowId, .branch = run.branch}));
}

Explainer::JobNameSet &Explainer::jobNameSet(const QString &workflowId, const QString &text)
{
    const auto [entry, isNew] = m_jobNameSets.try_emplace({workflowId, text}, JobNameSet{text});
    std::vector<Files *> &candidates = entry->second.candidates;
    if (isNew) {
        const QStringList names = text.split(jobNameSeparator, Qt::SkipEmptyParts);
        const auto covers = [&](const Files *files) { return files->stored.covers(workflowId, names); };
        for (Files &files : m_files) {
            if (files.stored.workflowId == workflowId)
                candidates.push_back(&files);
        }
        if (std::ranges::any_of(candidates, covers))
            std::erase_if(candidates, std::not_fn(covers));
    }
    return entry->second;
}

Explainer::Files *Explainer::JobNameSet::filesAt(Time created) const
{
    const auto found =
        std::ranges::find_if(candidates, [created](const Files *files) { return files->stored.runCreated <= created; });
    if (found != candidates.end())
        return *found;
    return candidates.empty() ? nullptr : candidates.back();
}

std::shared_ptr<const JobLayout> Explainer::layoutFor(const Run &run)
{
    QStringList listed{run.workflowId};
    listed.reserve(std::ssize(run.jobs) + 1);
    for (const Job &job : run.jobs) {
        if (!job.isReport)
            listed.append(job.name);
    }
    JobNameSet *&known = m_listings[listed];
    if (!known)
        known = &jobNameSet(run.workflowId, run.jobNames().join(jobNameSeparator));

    Files *files = known->filesAt(run.created);
    if (files && !files->definition)
        files->definition = std::make_shared<const WorkflowDefinition>(
            run.workflowPath, files->stored.texts,
            m_project.abilities.sortsMatrixValues ? MatrixNaming::ByAxisName : MatrixNaming::InFileOrder);
    std::shared_ptr<const JobLayout> &layout = known->layouts[files];
    if (!layout) {
        layout = std::make_shared<const JobLayout>(layoutOf(run.jobNames(), files ? files->definition : nullptr,
                                                            m_project.preferences.axes.value(run.workflowId)));
        m_jobNamesTexts.insert(layout.get(), known->text);
    }
    return layout;
}

const QString &Explainer::testedJobsOf(const ExplainedRun &run)
{
    QString &text = m_testedJobs[run.layout.get()];
    if (text.isEmpty())
        text = testedJobsText(run);
    return text;
}

QMap<QString, QString> Explainer::filesFor(const QString &workflowId, const QString &jobNames, Time created)
{
    const Files *files = jobNameSet(workflowId, jobNames).filesAt(created);
    return files ? files->stored.texts : QMap<QString, QString>();
}

qint64 Explainer::layoutStamp(const QString &workflowId, const QString &jobNames, Time created)
{
    const Files *files = jobNameSet(workflowId, jobNames).filesAt(created);
    const AxisSettings axes = m_project.preferences.axes.value(workflowId);
    return qint64(qHashMulti(0, files ? files->hash : 0, m_project.follows(workflowId), axes.pattern, axes.names.keys(),
                             axes.names.values()));
}

QHash<QString, FollowRule> Explainer::followRules(const std::vector<Workflow> &workflows) const
{
    QHash<QString, FollowRule> rules;
    for (const Workflow &workflow : workflows) {
        const auto latest =
            std::ranges::find(m_files, workflow.id, [](const Files &files) { return files.stored.workflowId; });
        if (latest != m_files.end())
            rules.insert(workflow.id, parseFollowRule(latest->stored.texts.value(workflow.path)));
    }
    return rules;
}

bool Explainer::isFull() const
{
    return m_jobsExplained > 200'000 || m_listings.size() > 500;
}

} // namespace runboard::indexing
