#pragma once

#include "models/net/hostgate.h"

#include <QThreadPool>

#include <vector>

namespace runboard {

/// `fetch(item)` for each item, as many at once as a host allows. The results keep the items' order.
template <typename Items, typename Fetch>
auto inParallel(const Items &items, const Fetch &fetch)
{
    using Fetched = decltype(fetch(*items.begin()));
    std::vector<Fetched> results(items.size());
    QThreadPool pool;
    pool.setMaxThreadCount(HostGate::maxConcurrent);
    for (auto result = results.begin(); const auto &item : items)
        pool.start([&fetch, &item, slot = result++] { *slot = fetch(item); });
    pool.waitForDone();
    return results;
}

} // namespace runboard
