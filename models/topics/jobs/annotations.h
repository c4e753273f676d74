#pragma once

#include "models/topics/output/answer.h"
#include "models/topics/output/columns.h"

namespace runboard {

Table annotationTable(std::span<const AnnotationGroup> groups, const ScopePtr &scope);
Result<Answer> annotationsAnswer(Index &index, const Question &question);

/// The last columns of a list of things that jobs have said.
template <typename Item>
Columns<Item> withSightings(Columns<Item> columns, bool arePeopleShownThem)
{
    const auto add = [&](const char *key, const QString &title, int hideBelow, auto part) {
        columns.push_back({key,
                           {},
                           [part](const Item &item) { return item.seen.*part; },
                           arePeopleShownThem ? title : QString(),
                           Fit::Number,
                           hideBelow});
    };
    add("jobs", {}, 0, &Occurrences::jobCount);
    add("runs", Tr::tr("Runs"), 65, &Occurrences::runCount);
    add("first_seen", Tr::tr("First seen"), 130, &Occurrences::firstSeen);
    add("last_seen", Tr::tr("Last seen"), 100, &Occurrences::lastSeen);
    return columns;
}

/// Each with its run, which a click opens.
Table jobTable(std::span<const JobMention> jobs, const ScopePtr &scope);

/// An empty list is good news only if nothing is missing from the runs in view.
void explainEmptiness(Answer &answer, const Question &question, const QString &goodNews);

} // namespace runboard
