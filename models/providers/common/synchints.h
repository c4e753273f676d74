#pragma once

#include <QMap>
#include <QString>

#include <mutex>

namespace runboard {

/// What a provider has found out about its server or project, such as a version or a page size that works. It is kept
/// with the project, so its keys are stored. Losing one may cost requests, never a result. Thread-safe.
class SyncHints
{
public:
    using Map = QMap<QString, QString>;

    /// Empty if there is none.
    QString value(const QString &key) const
    {
        const std::scoped_lock lock(m_mutex);
        return m_values.value(key);
    }

    void set(const QString &key, const QString &value)
    {
        const std::scoped_lock lock(m_mutex);
        m_values.insert(key, value);
    }

    Map all() const
    {
        const std::scoped_lock lock(m_mutex);
        return m_values;
    }

    void assign(const Map &values)
    {
        const std::scoped_lock lock(m_mutex);
        m_values = values;
    }

private:
    mutable std::mutex m_mutex;
    Map m_values;
};

} // namespace runboard
