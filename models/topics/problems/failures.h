#pragma once

#include "models/analysis/pulls/failingstep.h"
#include "models/analysis/pulls/sourceplace.h"
#include "models/index/index.h"
#include "models/topics/output/cell.h"

namespace runboard {

/// One problem of some failed jobs or checks, and whose it is.
struct Failure
{
    struct FailedJob
    {
        ExplainedRunPtr run;
        const Execution *job = nullptr;
    };

    Blame blame = Blame::New;
    bool isProbable = false;
    bool isFixedOnBase = false;
    QString strayLine;
    /// Its blame, in words.
    Cell badge;
    std::optional<JobError> error;
    QStringList tests;
    /// Empty for a check that is no stored job.
    std::vector<FailedJob> jobs;
    std::optional<Check> check;
    /// Its breakage, on a watched branch or on the base that it comes from.
    std::optional<Finding> finding;

    /// These are for a new one, once it has been located.
    std::optional<SourcePlace> place;
    FailingStep step;
    QString reproduction;

    /// Its error on one line, or else what failed.
    QString text() const;
};

QString blameText(Blame blame, bool isProbable, const QString &baseBranch);
Cell blameCell(const PullCheck &check, const QString &baseBranch);

/// Sorts failed jobs by their errors and by whose those are.
class FailureList
{
public:
    /// `checks` are those of the change that the runs are of, and are empty without one. They must outlive it.
    FailureList(ScopePtr scope, std::span<const PullCheck> checks, QString baseBranch);

    void add(const ExplainedRunPtr &run, std::span<const Execution *const> jobs);
    void add(const PullCheck &check);
    /// Those that nothing excuses first, and the first few of those located in the code of `commit`.
    [[nodiscard]] Result<std::vector<Failure>> finish(Index &index, const QString &commit) &&;

private:
    void addJob(const ExplainedRunPtr &run, const Execution &job);
    Done addSuspects(Index &index);
    Failure outlineOf(const ExplainedRunPtr &run, const Execution &job, const JobError *error,
                      const PullCheck *check) const;

    ScopePtr m_scope;
    std::span<const PullCheck> m_checks;
    QString m_baseBranch;
    std::vector<Failure> m_failures;
    /// By badge and error.
    QHash<std::pair<QString, QString>, size_t> m_places;
};

/// The command that runs what has failed. Empty if that is not known.
[[nodiscard]] Result<QString> reproductionFor(Index &index, const Project &project, const ExplainedRunPtr &run,
                                              const Execution &job, const std::optional<JobError> &error);

/// Those of its head.
[[nodiscard]] Result<std::vector<Failure>> failuresOfChange(Index &index, const ScopePtr &scope,
                                                            const PullSummary &change);

} // namespace runboard
