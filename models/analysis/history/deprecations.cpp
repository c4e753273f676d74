#include "models/analysis/history/deprecations.h"

#include <QSet>

namespace runboard {

namespace {

/// By subject, the jobs that still have it.
QHash<QString, Occurrences> remainingUses(const DeprecationTally &tally, const std::vector<Workflow> &workflows)
{
    QHash<QString, Occurrences> remaining;
    for (const auto [subject, sightings] : tally.subjects.asKeyValueRange())
        remaining.insert(subject, sightings.live);
    for (const bool ofWatched : {true, false}) {
        for (const auto &entry : ofWatched ? tally.watched : tally.anywhere) {
            const auto workflow = std::ranges::find(workflows, entry.first, &Workflow::id);
            if (workflow != workflows.end() && !workflow->active)
                continue;
            // Once a watched branch has had it, only that branch can close it, and no old pull request can open it
            // again.
            const auto add = [&](const DeprecationTally::Use &use) {
                if (tally.subjects.find(use.subject)->watchedIn.contains(entry.first) == ofWatched)
                    remaining[use.subject].addInRun(use.job);
            };
            std::ranges::for_each(entry.second.inLatestReports, add);
            for (const DeprecationTally::LatestUses &job : entry.second.jobs) {
                if (job.isCurrent)
                    std::ranges::for_each(job.uses, add);
            }
        }
    }
    return remaining;
}

void addMentions(Deprecation &item, const FilesOfRun &filesOf)
{
    QSet<QString> searched;
    for (const JobMention &place : item.places) {
        if (searched.contains(place.run.workflowId))
            continue;
        searched.insert(place.run.workflowId);
        item.workflows.append(place.run.workflow);
        if (item.example && !item.example->annotation.path.isEmpty() && item.mentions.empty())
            item.mentions.push_back({item.example->annotation.path, item.example->annotation.line.value_or(0)});
        else if (!item.key.contains(u'\n'))
            std::ranges::move(linesUsing(item.key, filesOf(place.run)), std::back_inserter(item.mentions));
    }
}

} // namespace

QString locationOf(const FileLine &mention)
{
    return mention.line > 0 ? mention.path + u':' + QString::number(mention.line) : mention.path;
}

QString Deprecation::location() const
{
    return mentions.empty() ? QString() : locationOf(mentions.front());
}

std::vector<Deprecation> listDeprecations(const DeprecationTally &tally, const std::vector<Workflow> &workflows,
                                          const FilesOfRun &filesOf)
{
    const QHash<QString, Occurrences> remaining = remainingUses(tally, workflows);
    std::vector<Deprecation> items;
    for (const auto [key, sightings] : tally.subjects.asKeyValueRange()) {
        const std::optional<Message> &message = sightings.example;
        Deprecation &item = items.emplace_back(
            Deprecation{.key = key,
                        .subject = message && message->subjects.isEmpty() ? headlineOf(message->annotation) : key,
                        .example = message,
                        .facts = deprecationFacts(key, message ? message->runtime : QString()),
                        .seen = sightings.seen,
                        .open = remaining[key].jobCount > 0,
                        .wasOnWatchedBranch = !sightings.watchedIn.isEmpty()});
        if (!item.facts.deadline)
            item.facts.deadline = sightings.deadline;
        std::ranges::transform((item.open ? remaining[key] : item.seen).places(), std::back_inserter(item.places),
                               &Occurrences::Place::latest);
        addMentions(item, filesOf);
    }
    sortByDeadline(items);
    return items;
}

DeprecationReach reachOf(std::span<const Deprecation> items)
{
    QSet<std::pair<qint64, QString>> jobs;
    QStringList workflows;
    for (const Deprecation &item : items) {
        for (const JobMention &place : item.places)
            jobs.insert({qint64(item.project), place.key()});
        workflows += item.workflows;
    }
    workflows.removeDuplicates();
    return {int(jobs.size()), workflows};
}

void sortByDeadline(std::vector<Deprecation> &items)
{
    std::ranges::stable_sort(items, {}, [](const Deprecation &item) {
        return std::tuple(!item.open, !item.facts.deadline, item.facts.deadline.value_or(QDate()),
                          QStringView(item.subject));
    });
}

} // namespace runboard
