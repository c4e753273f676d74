#include "models/providers/github/batchsize.h"

#include "models/domain/base/text.h"

#include <QStringList>

#include <algorithm>

namespace runboard {

namespace {

constexpr auto quickReply = 2s;
constexpr auto slowReply = 6s;
/// A timeout may have been the server's bad moment, so it does not bind for ever.
constexpr Days timeoutRememberedFor(7);
constexpr auto smallTimeoutRememberedFor = 1h;

} // namespace

BatchSize::BatchSize(SyncHints &hints, const QString &name, Bounds bounds, Time now)
    : m_hints(hints)
    , m_key(u"batch/"_s + name)
    , m_bounds(bounds)
    , m_now(now)
    , m_items(bounds.first)
{
    const QStringList stored = hints.value(m_key).split(u' ');
    if (stored.size() != 3)
        return;
    m_items = std::clamp(stored[0].toInt(), bounds.least, bounds.most);
    const int tooMany = stored[1].toInt();
    const Time timedOutAt = timeFromEpoch(stored[2].toLongLong());
    if (now - timedOutAt < (tooMany < bounds.first / 2 ? smallTimeoutRememberedFor : Seconds(timeoutRememberedFor))) {
        m_tooMany = tooMany;
        m_timedOutAt = timedOutAt;
    }
}

void BatchSize::worked(int items, Duration taken)
{
    m_isProven = true;
    if (taken > slowReply)
        m_items = std::max(m_bounds.least, std::min(m_items, items * 2 / 3));
    else if (const int doubled = std::min(2 * items, m_bounds.most); taken < quickReply && doubled < m_tooMany)
        m_items = std::max(m_items, doubled);
    save();
}

void BatchSize::timedOut(int items)
{
    m_isProven = false;
    m_tooMany = std::min(m_tooMany, items);
    m_timedOutAt = m_now;
    m_items = std::max(m_bounds.least, std::min(m_items, items / 2));
    save();
}

void BatchSize::save()
{
    m_hints.set(m_key, u"%1 %2 %3"_s.arg(m_items).arg(m_tooMany).arg(epochSeconds(m_timedOutAt)));
}

} // namespace runboard
