#include "models/analysis/deprecations.h"

#include "models/domain/text.h"

namespace runboard {

QString Deprecation::problem() const
{
    return example->predicate.isEmpty() ? example->headline() : example->predicate;
}

std::vector<Deprecation> listDeprecations(std::span<const RunPtr> runs)
{
    QHash<QString, Deprecation> byKey;
    forEachMessage(runs, [&](JobRef job, const Message &message) {
        const auto note = [&](const QString &key) {
            Deprecation &item = byKey[key];
            if (!item.example) {
                item.example = &message;
                item.subject = message.subjects.isEmpty() ? message.headline() : key;
                item.fix = message.advice;
            }
            if (!item.deadline)
                item.deadline = message.deadline;
            item.seen.add(job);
        };
        // A brownout is an infrastructure failure, yet it names a subject.
        std::ranges::for_each(message.subjects, note);
        if (message.subjects.isEmpty() && message.kind == MessageKind::Deprecation)
            note(message.key);
    });

    std::vector<Deprecation> items;
    for (Deprecation &item : byKey) {
        item.places = item.seen.places();
        for (const Occurrences::Place &place : item.places)
            item.workflows.append(place.latest.run->run.workflow);
        item.workflows.removeDuplicates();
        items.push_back(std::move(item));
    }
    std::ranges::sort(items, {}, [](const Deprecation &item) {
        return std::tuple(!item.deadline, item.deadline.value_or(QDate()), item.subject);
    });
    return items;
}

} // namespace runboard
