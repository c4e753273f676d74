#pragma once

#include <QStringList>
#include <functional>

namespace runboard {

struct HistorySize
{
    qint64 runs = 0;
    qint64 jobs = 0;
};

/// What an export held, or what an import brought.
struct HistoryTotals
{
    QStringList projects;
    qint64 runs = 0;
    /// Of an import: the runs that were not stored, or less fully.
    qint64 changedRuns = 0;
};

/// Learns the share that is done, from 0 to 1, and returns whether to go on.
using TransferProgress = std::function<bool(double)>;

} // namespace runboard
