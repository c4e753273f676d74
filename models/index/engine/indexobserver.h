#pragma once

#include "models/domain/base/text.h"

#include <functional>

namespace runboard {

struct IndexProgress
{
    QString projectName;
    /// Runs.
    qint64 done = 0;
    qint64 total = 0;

    QString text() const
    {
        return Tr::tr("Indexing %1: %2 of %Ln runs", nullptr, int(total)).arg(projectName, numberText(done));
    }
};

/// Called on the index's thread.
struct IndexObserver
{
    std::function<bool()> isCancelled = [] { return false; };
    /// Only where there is enough to index for the user to notice.
    std::function<void(const IndexProgress &)> progressed = [](const IndexProgress &) {};
};

} // namespace runboard
