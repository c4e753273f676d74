#pragma once

#include "models/analysis/findings/finding.h"

namespace runboard {

/// The latest commit of a red branch on which everything passed.
struct GreenCommit
{
    QString commit;
    Time time;
    /// The names of the workflows that are left out, having long been red.
    QStringList excused;
};

struct BranchRun
{
    RunId id;
    QString commit;
    qint64 workflow = 0;
    Outcome status = Outcome::Unknown;
};

/// A run of the latest commit on which, and at whose time, no workflow was failing.
std::optional<RunId> lastGreenRun(std::span<const BranchRun> newestFirst);

/// By id and with their names, the workflows that have long been red on a branch and would hide when a newer breakage
/// began.
std::map<QString, QString> longRedWorkflows(std::span<const Finding> findings, const QString &branch, Time now);

} // namespace runboard
