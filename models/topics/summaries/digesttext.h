#pragma once

#include "models/index/index.h"
#include "models/topics/output/document.h"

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

    [[nodiscard]] static Result<PeriodDigest> of(Index &index, const std::vector<ScopePtr> &scopes);
    Document document() const;
};

} // namespace runboard
