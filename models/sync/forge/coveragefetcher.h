#pragma once

#include "models/store/coverageartifacts.h"
#include "models/sync/forge/forgepass.h"

namespace runboard {

/// Finds coverage reports among a project's artifacts, reads them, and works out each commit's totals.
class CoverageFetcher
{
public:
    explicit CoverageFetcher(ForgePass &pass);

    /// Returns whether it stopped at `mostDownloads` with more to do.
    bool sync(size_t mostDownloads, const Call &call);

private:
    void list(const Call &call);
    void consider(const std::vector<RunArtifact> &listed);
    /// Returns how many of them are now settled.
    size_t download(const std::vector<CoverageArtifact> &artifacts, const Call &call);
    void total();
    Result<CommitCoverage> totalOf(const QString &commit) const;

    ForgePass &m_forge;
    SyncPass &m_pass;
    const CoverageSettings &m_settings;
    std::map<RunId, const Run *> m_runs;
};

/// All legs of a commit, merged.
[[nodiscard]] Result<CoverageReport> mergedReport(SyncPass &pass, const QStringList &artifacts);

} // namespace runboard
