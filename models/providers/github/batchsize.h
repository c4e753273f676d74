#pragma once

#include "models/domain/base/timestamps.h"
#include "models/providers/common/provider.h"

#include <limits>

namespace runboard {

/// How many items go into one GraphQL query. It grows on quick replies, stays below a size that timed out, and is
/// kept with the project. GitHub ends a query after ten seconds, and takes further quota for each such timeout.
class BatchSize
{
public:
    using Duration = std::chrono::milliseconds;

    struct Bounds
    {
        int least = 1;
        int first = 1;
        int most = 1;
    };

    BatchSize(SyncHints &hints, const QString &name, Bounds bounds, Time now = systemTime());

    int items() const { return m_items; }
    /// Even the smallest query timed out, less than an hour ago.
    bool isGivenUp() const { return m_tooMany <= m_bounds.least; }
    /// A query of this size has worked, so several may go at once.
    bool isProven() const { return m_isProven; }

    void worked(int items, Duration taken);
    void timedOut(int items);

private:
    void save();

    SyncHints &m_hints;
    QString m_key;
    Bounds m_bounds;
    Time m_now;
    int m_items;
    /// The smallest size that timed out, and when.
    int m_tooMany = std::numeric_limits<int>::max();
    Time m_timedOutAt;
    bool m_isProven = false;
};

} // namespace runboard
