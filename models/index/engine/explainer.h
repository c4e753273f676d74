#pragma once

#include "models/analysis/runs/explainedrun.h"
#include "models/domain/runs/run.h"
#include "models/store/runreader.h"

namespace runboard::indexing {

/// Reads the jobs of stored runs and explains them. It keeps the layouts that it has worked out, so it is replaced
/// when a workflow's file or the user's axes change.
class Explainer
{
public:
    Explainer(Database &store, const Project &project);

    std::vector<ExplainedRunPtr> explained(std::vector<Run> runs, RunReader::Depth depth,
                                           const ErrorFinder::Excerpts &excerpts);

    /// The names of a run's jobs, as one text.
    const QString &jobNamesOf(const ExplainedRun &run) const { return *m_jobNamesTexts.find(run.layout.get()); }
    const QString &testedJobsOf(const ExplainedRun &run);
    /// The texts, by path, of the workflow files that explain a run with these job names.
    QMap<QString, QString> filesFor(const QString &workflowId, const QString &jobNames, Time created);
    /// Changes when such a run has to be laid out anew.
    qint64 layoutStamp(const QString &workflowId, const QString &jobNames, Time created);
    QHash<QString, FollowRule> followRules(const std::vector<Workflow> &workflows) const;

    /// Its caches only grow, so it has to be replaced now and then.
    bool isFull() const;

private:
    struct Files
    {
        WorkflowFiles stored;
        size_t hash = 0;
        std::shared_ptr<const WorkflowDefinition> definition;
    };

    struct JobNameSet
    {
        QString text;
        /// Those that cover all its jobs, else all of its workflow. Newest first.
        std::vector<Files *> candidates;
        std::map<const Files *, std::shared_ptr<const JobLayout>> layouts;

        /// The latest that is no newer than the run, so that editing a workflow does not explain its past anew. Null
        /// without any.
        Files *filesAt(Time created) const;
    };

    JobNameSet &jobNameSet(const QString &workflowId, const QString &text);
    std::shared_ptr<const JobLayout> layoutFor(const Run &run);
    std::vector<Run> possibleSuccessors(const Run &run);

    Project m_project;
    RunReader m_reader;
    Interpreters m_interpreters;
    std::vector<Files> m_files;
    std::map<std::pair<QString, QString>, JobNameSet> m_jobNameSets;
    /// By workflow id and job names as they were listed, which saves sorting them.
    QHash<QStringList, JobNameSet *> m_listings;
    QHash<const JobLayout *, QString> m_jobNamesTexts;
    QHash<const JobLayout *, QString> m_testedJobs;
    size_t m_jobsExplained = 0;
};

} // namespace runboard::indexing
