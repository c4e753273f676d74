#pragma once

#include "models/analysis/occurrences.h"

namespace runboard {

/// One thing, said many times.
struct AnnotationGroup
{
    QString key;
    /// The most telling of its messages, and among those the latest.
    const Message *example = nullptr;
    /// What it says, in one line.
    QString text;
    int count = 0;
    Occurrences seen;
    std::vector<Occurrences::Place> places;
};

/// The most telling first. `runs` are newest first.
std::vector<AnnotationGroup> groupAnnotations(std::span<const RunPtr> runs);

/// "Error", "Deprecated" and so on.
QString kindText(const Message &message);

/// "26 messages say 2 things".
QString annotationTally(const std::vector<AnnotationGroup> &groups);

} // namespace runboard
