#include "models/analysis/history/annotationgroups.h"

#include "models/analysis/runs/stoppages.h"

namespace runboard {

namespace {

/// "The operation was canceled." is only an echo of whatever stopped its job.
Cancellation cancellationMeant(const Message &message, const Execution &job)
{
    return message.noise && job.cancellation ? *job.cancellation : Cancellation{*message.cause, message.by};
}

void addCulprit(AnnotationGroup &group, const QString &culprit)
{
    if (group.culprits.size() < 2 && !culprit.isEmpty() && !group.culprits.contains(culprit))
        group.culprits.append(culprit);
}

} // namespace

AnnotationTally AnnotationTally::of(const ExplainedRun &run)
{
    AnnotationTally tally;
    QHash<QString, const Execution *> lastSpeakers;
    forEachSpeaker(run, [&](JobRef ref) {
        for (const MessagePtr &message : ref.job->messages) {
            const auto stop = message->cause ? std::optional(cancellationMeant(*message, *ref.job)) : std::nullopt;
            const QString key = stop ? causeKey(stop->cause) : message->key;
            AnnotationGroup &group = tally.groups[key];
            if (group.count++ == 0 || message->rank() < group.example.rank()) {
                group.key = key;
                group.example = *message;
                group.exampleRun = run.mention();
            }
            if (stop) {
                group.cause = stop->cause;
                addCulprit(group,
                           stop->cause == Cause::FailFast && ref.job->culprit ? culpritOf(run, *ref.job) : stop->by);
            }
            if (std::exchange(lastSpeakers[key], ref.job) != ref.job)
                group.seen.addInRun(ref.mention());
        }
    });
    return tally;
}

void AnnotationTally::addOlder(const AnnotationTally &older)
{
    for (const auto [key, before] : older.groups.asKeyValueRange()) {
        AnnotationGroup &group = groups[key];
        if (group.count == 0) {
            group = before;
            continue;
        }
        // What is older than a workflow's last tally may still be newer than another workflow's.
        const int rank = before.example.rank();
        if (rank < group.example.rank()
            || (rank == group.example.rank() && before.exampleRun.isAfter(group.exampleRun))) {
            group.example = before.example;
            group.exampleRun = before.exampleRun;
        }
        for (const QString &culprit : before.culprits)
            addCulprit(group, culprit);
        group.count += before.count;
        group.seen.addOlder(before.seen);
    }
}

std::vector<AnnotationGroup> AnnotationTally::ranked() const
{
    std::vector<const AnnotationGroup *> order;
    for (const AnnotationGroup &group : groups)
        order.push_back(&group);
    std::ranges::sort(order, {}, [](const AnnotationGroup *group) {
        return std::tuple(group->example.rank(), -group->count, QStringView(group->key));
    });
    std::vector<AnnotationGroup> all;
    all.reserve(order.size());
    for (const AnnotationGroup *group : order)
        all.push_back(*group);
    return all;
}

} // namespace runboard
