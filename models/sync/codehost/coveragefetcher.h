#pragma once

#include "models/store/coverageartifacts.h"
#include "models/store/runreader.h"
#include "models/sync/codehost/codehostpass.h"

namespace runboard {

/// Finds coverage reports among a project's artifacts, reads them, and works out each commit's totals.
class CoverageFetcher
{
public:
    explicit CoverageFetcher(CodeHostPass &pass);

    /// Returns whether it stopped at `mostDownloads` with more to do.
    bool sync(size_t mostDownloads, const Call &call);

private:
    /// Null unless it is stored.
    const Run *runWith(const RunId &id);
    void list(const Call &call);
    void consider(const std::vector<RunArtifact> &listed);
    /// Returns how many of them are now settled.
    size_t download(const std::vector<CoverageArtifact> &artifacts, const Call &call);
    void total();
    /// Which run speaks for a commit: a push to a long-lived branch before one of a tag or a topic, that before a pull
    /// request, and all of them before a nightly job with legs of its own.
    int weightOf(const Run &run) const;
    Result<CommitCoverage> totalOf(const QString &commit);

    CodeHostPass &m_codeHost;
    SyncPass &m_pass;
    const CoverageSettings &m_settings;
    RunReader m_reader;
    std::map<RunId, std::vector<Run>> m_runs;
};

/// All legs of a commit, merged.
[[nodiscard]] Result<CoverageReport> mergedReport(SyncPass &pass, const QStringList &artifacts);

} // namespace runboard
