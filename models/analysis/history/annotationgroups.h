#pragma once

#include "models/analysis/history/occurrences.h"
#include "models/analysis/runs/explainedrun.h"
#include "models/analysis/runs/mentions.h"

#include <QHash>

namespace runboard {

/// One thing, said many times.
struct AnnotationGroup
{
    QString key;
    /// The most telling of its messages, and among those the latest, with the run that it is from.
    Message example;
    RunHeader exampleRun;
    std::optional<Cause> cause;
    /// Who or what cancelled: none, the only one, or two of several.
    QStringList culprits;
    int count = 0;
    Occurrences seen;
};

struct AnnotationTally
{
    QHash<QString, AnnotationGroup> groups;

    static AnnotationTally of(const ExplainedRun &run);
    void addOlder(const AnnotationTally &older);

    /// The most telling first.
    std::vector<AnnotationGroup> ranked() const;
};

} // namespace runboard
