#include "models/providers/gitea/giteaattempts.h"

#include "models/domain/base/text.h"

#include <set>

namespace runboard::gitea {
namespace {

/// What is added to an id for each further execution.
constexpr qint64 executionStride = qint64(1) << 43;

} // namespace

JobId serverIdOf(JobId id)
{
    return JobId(qint64(id) % executionStride);
}

bool hasRunAgain(const Job &stored, const Job &listed)
{
    if (!stored.isOver())
        return stored.started && stored.started != listed.started;
    return stored.status.raw != listed.status.raw || stored.started != listed.started
        || (!stored.started && stored.completed != listed.completed);
}

std::vector<Job> withListedJobs(const std::vector<Job> &stored, const std::vector<Job> &listed)
{
    std::map<JobId, Job> all;
    std::map<JobId, JobId> latestByServerId;
    int attempt = 1;
    for (const Job &job : stored) {
        attempt = std::max(attempt, job.lastAttempt());
        all[job.id] = job;
        JobId &latest = latestByServerId[serverIdOf(job.id)];
        latest = std::max(latest, job.id);
    }
    const auto storedAs = [&](const Job &job) {
        const auto found = latestByServerId.find(job.id);
        return found == latestByServerId.end() ? nullptr : &all[found->second];
    };
    const auto ranAgain = [&](const Job &job) { return storedAs(job) && hasRunAgain(*storedAs(job), job); };

    // From 1.27 on, each attempt has jobs of its own, with higher ids.
    const bool hasOnlyNewIds = !all.empty() && std::ranges::none_of(listed, storedAs);
    const auto isOlder = [&](const Job &job) { return job.id < latestByServerId.rbegin()->first; };
    if (listed.empty() || (hasOnlyNewIds && std::ranges::all_of(listed, isOlder)))
        return stored;
    // A job that waits for its matrix may only have held a place.
    const bool hasBegun = std::ranges::any_of(stored, [](const Job &job) { return job.started || job.isOver(); });
    if ((hasOnlyNewIds && hasBegun) || std::ranges::any_of(listed, ranAgain))
        ++attempt;

    std::set<JobId> current;
    for (Job job : listed) {
        const Job *before = storedAs(job);
        const bool isNew = !before || hasRunAgain(*before, job);
        job.attempt = isNew ? attempt : before->attempt;
        if (before)
            job.id = JobId(qint64(before->id) + (isNew ? executionStride : 0));
        // It is that of the first execution, and would make all the time since a time in the queue.
        if (job.id != serverIdOf(job.id))
            job.created.reset();
        current.insert(job.id);
        all[job.id] = std::move(job);
    }

    std::erase_if(all, [&](const auto &entry) {
        return !current.contains(entry.first) && !entry.second.isOver() && !entry.second.started;
    });

    for (auto &[id, job] : all) {
        // It ended and was run again between two syncs.
        if (!current.contains(id) && !job.isOver())
            job.status = {u"unseen"_s, Outcome::Unknown};
        if (current.contains(id) && job.attempt < attempt)
            job.carriedTo = attempt;
    }

    std::vector<Job> jobs;
    jobs.reserve(all.size());
    for (auto &[id, job] : all)
        jobs.push_back(std::move(job));
    return jobs;
}

std::vector<std::vector<Job>> earlierLists(const std::vector<Job> &listed, const std::vector<Job> &executions)
{
    std::map<QString, const Job *> byName;
    std::map<QString, qsizetype> executionsLeft;
    for (const Job &job : listed) {
        if (!byName.emplace(job.name, &job).second)
            return {};
    }
    for (const Job &execution : executions)
        ++executionsLeft[execution.name];

    std::vector<std::vector<Job>> lists;
    std::map<QString, Job> current;
    QSet<QString> ofThisAttempt;
    for (const Job &execution : executions) {
        const auto own = byName.find(execution.name);
        if (own == byName.end())
            continue;
        if (ofThisAttempt.contains(execution.name)) {
            std::ranges::copy(std::views::values(current), std::back_inserter(lists.emplace_back()));
            ofThisAttempt.clear();
        }
        ofThisAttempt.insert(execution.name);

        Job &job = current[execution.name] = *own->second;
        if (--executionsLeft[execution.name] == 0 && job.started)
            continue;
        job.status = execution.status;
        job.started = execution.started;
        job.completed = execution.completed;
        job.hadRunner = true;
        job.runner.clear();
        job.steps.clear();
    }
    return lists;
}

} // namespace runboard::gitea
