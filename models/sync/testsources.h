#pragma once

#include "models/domain/projects/project.h"
#include "models/domain/runs/run.h"

namespace runboard {

/// Knows where test reports are worth looking for. It learns from what each look finds, and starts afresh each week.
class TestSources
{
public:
    TestSources(SyncMarks &marks, Time now);

    /// By its name and size. Those with the plainest names come first.
    static std::vector<Artifact> candidates(std::vector<Artifact> artifacts);

    /// A failed run never is.
    bool isBarren(const Run &run) const;
    /// A small one that is named for tests never is.
    bool isBarren(const Artifact &artifact) const;
    void note(const Run &run, bool hadReports);
    void note(const Artifact &artifact, bool hadReports);

private:
    void note(const QString &source, bool hadReports);

    QMap<QString, int> &m_barren;
};

} // namespace runboard
