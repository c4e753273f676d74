#pragma once

#include "models/index/index.h"
#include "models/providers/registry.h"
#include "models/store/datadirectory.h"
#include "tests/support/fixtures.h"
#include "tests/support/testing.h"

#include <QTemporaryDir>

namespace runboard::test {

/// All that the index says of one project under one filter.
struct Snapshot
{
    ScopePtr scope;
    ProjectState state;
    /// Newest first.
    std::vector<ExplainedRunPtr> runs;
    std::vector<RunListItem> listItems;
    std::vector<Finding> findings;
    std::vector<AnnotationGroup> annotations;
    std::vector<CancellationGroup> cancellations;
    /// The open ones.
    std::vector<Deprecation> deprecations;
    std::vector<JobStatistics> jobs;
    std::vector<PullSummary> pulls;
    std::vector<Environment> environments;
    BranchChecks tip;
    std::vector<CoveragePoint> coverage;
    std::vector<CommitCoverage> measured;

    static Snapshot of(Index &index, const ScopePtr &scope);

    const Project &project() const { return state.project; }
    QStringList notes() const;
    /// Null if it is not in view.
    const PullSummary *findPull(qint64 number) const;
};

using SnapshotPtr = std::shared_ptr<const Snapshot>;

SnapshotPtr snapshotOf(const DataDirectory &directory, ProjectId id, const Filter &filter, Time now);

QByteArray reportText(const QString &format, Index &index, const ScopePtr &scope);

/// The project "acme/app" in a store of its own, filled without a server.
struct StoredProject
{
    /// The runs may be in any order. `yaml` is the file of their workflows.
    explicit StoredProject(const std::vector<Run> &runs = {}, Time syncedAt = noon, const QString &yaml = {});

    void save(const std::vector<Run> &runs);
    void saveFile(const Run &run, const QString &yaml);
    void editPreferences(const std::function<void(Preferences &)> &edit);
    ScopePtr scope(const Filter &filter = {});

    QTemporaryDir folder;
    DataDirectory directory{folder.path(), vocabularyOf};
    Database database = must(directory.openStore());
    Index index{directory};
    ProjectId id{};
    Time now;
};

/// Of a `StoredProject`.
SnapshotPtr snapshotOf(const std::vector<Run> &runs, Time now = noon, const QString &yaml = {});

} // namespace runboard::test
