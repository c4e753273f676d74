#include "models/analysis/history/deprecationtally.h"

#include "models/analysis/messages/deprecationtable.h"
#include "models/domain/projects/watched.h"

namespace runboard {

namespace {

using Presence = DeprecationTally::Presence;

/// Each once, with the first message that names it, or with none for a runner label.
std::vector<std::pair<QString, const Message *>> subjectsOf(const Execution &job, bool hasRetiringLabel)
{
    std::vector<std::pair<QString, const Message *>> subjects;
    if (hasRetiringLabel)
        subjects.emplace_back(job.job.labels.toLower(), nullptr);
    for (const MessagePtr &message : job.messages) {
        // A brownout is an infrastructure failure, yet it names a subject.
        const bool isNameless = message->subjects.isEmpty() && message->kind == MessageKind::Deprecation;
        for (const QString &subject : isNameless ? std::span(&message->key, 1) : std::span(message->subjects)) {
            const auto known = std::ranges::find(subjects, subject, &decltype(subjects)::value_type::first);
            if (known == subjects.end())
                subjects.emplace_back(subject, message.get());
            else if (!known->second)
                known->second = message.get();
        }
    }
    return subjects;
}

void addOlderPresence(std::map<QString, Presence> &all, const std::map<QString, Presence> &older)
{
    for (const auto &[workflow, before] : older) {
        const auto [entry, isLatest] = all.try_emplace(workflow, before);
        if (isLatest)
            continue;
        for (const auto [key, earlier] : before.jobs.asKeyValueRange()) {
            DeprecationTally::LatestUses &job = entry->second.jobs[key];
            if (job.isSettled)
                continue;
            job.isSettled = earlier.isSettled;
            for (const DeprecationTally::Use &use : earlier.uses) {
                if (std::ranges::count(job.uses, use.subject, &DeprecationTally::Use::subject) == 0)
                    job.uses.push_back(use);
            }
        }
    }
}

} // namespace

DeprecationTally DeprecationTally::of(const ExplainedRun &run, bool isWatched)
{
    DeprecationTally tally;
    Presence presence;

    forEachSpeaker(run, [&](JobRef ref) {
        const Execution &job = *ref.job;

        std::vector<Use> uses;
        for (const auto &[subject, message] : subjectsOf(job, job.job.isHosted && isRetiringLabel(job.job.labels))) {
            Sightings &sightings = tally.subjects[subject];
            sightings.exampleRun = sightings.deadlineRun = run.mention();
            if (message && !sightings.example)
                sightings.example = *message;
            if (message && !sightings.deadline)
                sightings.deadline = message->deadline;
            sightings.seen.addInRun(uses.emplace_back(Use{subject, ref.mention()}).job);
        }
        if (job.job.isReport)
            std::ranges::move(uses, std::back_inserter(presence.inLatestReports));
        else if (job.isIn(run.shownAttempt))
            presence.jobs.insert(job.key(), {std::move(uses), job.job.annotations && isDecided(job.outcome), true});
    });

    for (Sightings &sightings : tally.subjects) {
        if (run.run.live)
            sightings.live = sightings.seen;
        if (isWatched)
            sightings.watchedIn = {run.run.workflowId};
    }
    if (!run.run.live && !run.executions.empty()) {
        tally.anywhere.emplace(run.run.workflowId, presence);
        if (isWatched)
            tally.watched.emplace(run.run.workflowId, std::move(presence));
    }
    return tally;
}

void DeprecationTally::addOlder(const DeprecationTally &older)
{
    for (const auto [subject, before] : older.subjects.asKeyValueRange()) {
        Sightings &sightings = subjects[subject];
        if (before.example && (!sightings.example || before.exampleRun.isAfter(sightings.exampleRun))) {
            sightings.example = before.example;
            sightings.exampleRun = before.exampleRun;
        }
        if (before.deadline && (!sightings.deadline || before.deadlineRun.isAfter(sightings.deadlineRun))) {
            sightings.deadline = before.deadline;
            sightings.deadlineRun = before.deadlineRun;
        }
        sightings.seen.addOlder(before.seen);
        sightings.live.addOlder(before.live);
        sightings.watchedIn += before.watchedIn;
        sightings.watchedIn.removeDuplicates();
    }
    addOlderPresence(anywhere, older.anywhere);
    addOlderPresence(watched, older.watched);
}

} // namespace runboard
