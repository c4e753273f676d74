#pragma once

#include <QHash>
#include <QStringList>

namespace runboard {

/// The names of one run's jobs, each without what its neighbours share. Short names stay whole, and numbers always
/// stay.
class ShortNames
{
public:
    ShortNames() = default;
    explicit ShortNames(const QStringList &jobNames);

    QString ofJob(const QString &name) const { return m_jobs.value(name, name); }
    /// Of all the legs of one job, as `JobName::base()` gives it.
    QString ofBase(const QString &base) const { return m_bases.value(base, base); }

private:
    QHash<QString, QString> m_jobs;
    QHash<QString, QString> m_bases;
};

/// Each name without the parts that all of them have, such as "asan · 2" for "linux / test (asan, 2, 5)". Names that
/// are all the same stay whole.
QStringList distinguishingNames(const QStringList &names);

} // namespace runboard
