#include "models/topics/jobs/grouptext.h"

#include "models/topics/jobs/runtext.h"
#include <QLocale>

namespace runboard {

QString kindText(const Message &message)
{
    switch (message.kind) {
    case MessageKind::Cancellation:
        return Tr::tr("Cancelled");
    case MessageKind::Deprecation:
        return Tr::tr("Deprecated");
    case MessageKind::Infrastructure:
        return Tr::tr("Infrastructure");
    case MessageKind::Other:
        break;
    }
    if (message.noise)
        return Tr::tr("Noise");
    if (message.annotation.level == Annotation::Level::Failure)
        return Tr::tr("Error");
    return message.annotation.level == Annotation::Level::Warning ? Tr::tr("Warning") : Tr::tr("Notice");
}

QString groupText(const AnnotationGroup &group)
{
    const Message &example = group.example;
    if (group.cause && (group.cause != Cause::Unknown || example.noise))
        return printable(causeSentence(*group.cause, group.culprits.size() == 1 ? group.culprits.first() : QString()));
    if (example.predicate.isEmpty() || example.subjects.isEmpty())
        return headlineOf(example.annotation);
    if (example.subjects.size() == 1)
        return printable(u"%1 %2"_s.arg(example.subjects.first(), example.predicate));
    return printable(Tr::tr("Each of %1 %2").arg(listOf(example.subjects, 6), example.predicate));
}

QString annotationTally(std::span<const AnnotationGroup> groups)
{
    int messages = 0;
    for (const AnnotationGroup &group : groups)
        messages += group.count;
    return Tr::tr("%Ln annotations, %1 distinct", nullptr, messages).arg(numberText(std::ssize(groups)));
}

QString culpritsText(Cause cause, QStringList culprits)
{
    if (cause == Cause::User) {
        for (QString &name : culprits)
            name.prepend(u'@');
    }
    return printable(listOf(culprits, 2));
}

Summary cancellationsSummary(std::span<const CancellationGroup> groups)
{
    Stoppage all;
    for (const CancellationGroup &group : groups)
        all.addCounts(group.total);
    Summary summary{Tr::tr("%Ln jobs were stopped, and %1 of runner time lost.", nullptr, all.jobs)
                        .arg(durationText(all.timeLost))};
    if (groups.size() > 1 && all.timeLost > 0s) {
        const Stoppage &most = groups.front().total;
        summary.detail =
            Tr::tr("The largest share, %1: %2.")
                .arg(percentText(double(most.timeLost.count()) / double(all.timeLost.count())), causeText(most.cause));
    }
    return summary;
}

QString problemText(const Deprecation &item)
{
    if (!item.example)
        return Tr::tr("is a retiring runner image");
    return item.example->predicate.isEmpty() ? headlineOf(item.example->annotation) : item.example->predicate;
}

QString fixText(const Deprecation &item)
{
    const DeprecationFacts &facts = item.facts;
    if (!facts.replacement.isEmpty())
        return sentences({Tr::tr("Use %1.").arg(facts.replacement), facts.note});
    if (!facts.example.isEmpty())
        return Tr::tr("Write instead: %1").arg(facts.example);
    if (!facts.currentRuntime.isEmpty())
        return Tr::tr("Update to a release that runs on %1; its release notes say which.").arg(facts.currentRuntime);
    return item.example ? item.example->advice : QString();
}

QString fixSnippet(const Deprecation &item)
{
    const DeprecationFacts &facts = item.facts;
    if (facts.replacement.isEmpty())
        return printable(facts.example.isEmpty() ? fixText(item) : facts.example);
    const bool isWholeAction = item.key.contains(u'/') && !item.key.contains(u'@');
    if (isWholeAction || item.mentions.empty() || item.mentions.front().text.isEmpty())
        return printable(facts.replacement);
    // A comment beside a pinned action names the old version.
    return printable(item.mentions.front()
                         .text.section(u" #"_s, 0, 0)
                         .trimmed()
                         .replace(item.key, facts.replacement, Qt::CaseInsensitive));
}

QString deadlineText(const DeprecationFacts &facts)
{
    if (!facts.deadline)
        return {};
    return facts.monthOnly ? QLocale().toString(*facts.deadline, Tr::tr("MMM yyyy")) : dateText(*facts.deadline);
}

Summary deprecationsSummary(std::span<const Deprecation> items)
{
    QStringList topics;
    QHash<QString, std::vector<Deprecation>> byTopic;
    int open = 0;
    for (const Deprecation &item : items) {
        open += int(item.open);
        if (!item.open || (!item.facts.deadline && !item.isOfTheService()))
            continue;
        topics.append(item.topic());
        byTopic[item.topic()].push_back(item);
    }
    topics.removeDuplicates();
    for (QString &topic : topics)
        topic = Tr::tr("%1: %Ln jobs", nullptr, reachOf(byTopic.value(topic)).jobs).arg(shortened(topic, 50));
    return {Tr::tr("%Ln things to replace.", nullptr, open), printable(dotted(topics.mid(0, 6)))};
}

} // namespace runboard
