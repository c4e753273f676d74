#pragma once

#include "models/domain/codehost/coverage.h"
#include "models/domain/projects/project.h"
#include "models/store/database.h"

namespace runboard {

/// An artifact whose name says that it may hold coverage.
struct CoverageArtifact
{
    /// The numbers are stored.
    enum class State : quint8 { Due = 0, Read = 1, Foreign = 2, Unreadable = 3 };

    Artifact artifact;
    /// Its name without what changes from run to run.
    QString leg;
    RunId run;
    QString commit;
    Time created;
    State state = State::Due;
    int reports = 0;
    QString problem;
};

namespace store {

/// Adds those that are not stored yet.
[[nodiscard]] Done addCoverageArtifacts(Database &database, ProjectId project,
                                        const std::vector<CoverageArtifact> &artifacts);
/// Newest first. Of a leg that has never held a report only one is given, and none within a week of two foreign ones:
/// raw data and HTML often have "coverage" in their names.
[[nodiscard]] Result<std::vector<CoverageArtifact>> dueCoverageArtifacts(Database &database, ProjectId project);
/// Oldest first.
[[nodiscard]] Result<std::vector<CoverageArtifact>> coverageArtifactsOf(Database &database, ProjectId project,
                                                                        const QString &commit);
/// Saves what came of reading it. A file whose lines are the same as in another report is stored once.
[[nodiscard]] Done saveCoverageArtifact(Database &database, ProjectId project, const CoverageArtifact &artifact,
                                        const CoverageReport &report);
[[nodiscard]] Result<CoverageReport> coverageReport(Database &database, ProjectId project, const QString &artifactId);

/// For when other artifacts are wanted: forgets those that are due, and has every commit totalled again.
[[nodiscard]] Done reconsiderCoverageArtifacts(Database &database, ProjectId project);
/// The commits with artifacts that were read since their totals were last worked out.
[[nodiscard]] Result<QStringList> untotalledCommits(Database &database, ProjectId project);
[[nodiscard]] Done markTotalled(Database &database, ProjectId project, const QString &commit);

} // namespace store
} // namespace runboard
