#pragma once

#include "models/domain/projects/project.h"

#include "models/domain/runs/run.h"
#include <QHash>

namespace runboard {

/// Which of the table's prices held at a time. It is kept with tallies, so that the user's prices can be applied later.
int pricePeriodAt(Time time);
/// That of a job of a run that was created then. It is 0, which has no list prices, unless the runner is GitHub's.
int pricePeriodOf(const Job &job, Time created);

/// Dollars a minute: the user's price for a runner's labels, or else the list price.
class Prices
{
public:
    static constexpr double highest = 100;

    explicit Prices(const Project &project);

    /// Absent for labels that have none, which is not the same as free.
    std::optional<double> of(const QString &labels, int period) const;

    /// As `Preferences::prices` has them.
    static QString keyOf(const QString &labels);

private:
    QMap<QString, double> m_own;

    mutable QHash<std::pair<QString, int>, std::optional<double>> m_known;
};

} // namespace runboard
