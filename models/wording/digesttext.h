#pragma once

#include "models/analysis/overview/projectreport.h"
#include "models/domain/projects/links.h"
#include "models/wording/summary.h"

namespace runboard {

/// One page on a period, over all projects. Its text is printable, and still to be escaped.
struct PeriodDigest
{
    struct Entry
    {
        Summary words;
        QList<Anchor> links;
    };

    struct Section
    {
        QString title;
        std::vector<Entry> entries;
        /// Says how many are left out, if any are.
        QString rest;
    };

    QString title;
    Summary state;
    std::vector<Section> sections;

    /// Absent for reports on a run or a pull request.
    static std::optional<PeriodDigest> of(std::span<const ProjectReport> reports);
};

} // namespace runboard
