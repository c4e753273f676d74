#pragma once

#include "models/analysis/history/figures.h"

namespace runboard {

/// One workflow's median duration in two periods: of its passes, or of its failures unless it passed in both.
struct SpeedComparison
{
    QString workflow;
    Seconds current{};
    Seconds earlier{};

    static std::optional<SpeedComparison> of(const QString &workflow, const Figures &current, const Figures &earlier)
    {
        for (const auto durations : {&Figures::durations, &Figures::failedDurations}) {
            if ((current.*durations).median() && (earlier.*durations).median())
                return SpeedComparison{workflow, *(current.*durations).median(), *(earlier.*durations).median()};
        }
        return std::nullopt;
    }
};

/// The period in view beside the one of the same length before it.
struct PeriodComparison
{
    TimeRange earlierRange;
    Figures current;
    Figures earlier;
    bool hasAllJobs = true;
    /// Present if the stored history begins after the earlier period does.
    std::optional<Time> storedFrom;
    /// The workflow with the most runner time first.
    std::vector<SpeedComparison> speeds;
};

} // namespace runboard
