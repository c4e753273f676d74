#include "models/analysis/history/jobstatistics.h"

#include "models/analysis/matrix/jobname.h"
#include "models/domain/base/text.h"

namespace runboard {

JobTally JobTally::of(const ExplainedRun &run)
{
    JobTally tally;
    tally.jobs.reserve(std::ssize(run.executions));
    for (const Execution &job : run.executions) {
        const JobRef ref{&run, &job};
        JobStatistics &statistics = tally.jobs[ref.key()];
        statistics.figures.addTimes(job);
        statistics.passesOnRetry += int(job.passedOnRetry);
        if (job.outcome == Outcome::Passed && job.runnerTime)
            statistics.figures.durations.add(*job.runnerTime);
        if (job.isIn(run.shownAttempt)) {
            statistics.latest = ref.mention();
            ++statistics.figures.outcomes[job.outcome];
            statistics.failingFor = int(isFailure(job.outcome));
        }
    }
    return tally;
}

void JobTally::addOlder(const JobTally &older)
{
    for (const auto [key, before] : older.jobs.asKeyValueRange()) {
        JobStatistics &job = jobs[key];
        if (job.figures.outcomes.empty())
            job.latest = before.latest;
        if (!job.figures.outcomes.contains(Outcome::Passed))
            job.failingFor += before.failingFor;
        job.figures.add(before.figures);
        job.passesOnRetry += before.passesOnRetry;
    }
}

std::vector<JobStatistics> JobTally::ranked() const
{
    struct Entry
    {
        std::pair<int, int> trouble;
        QString key;
        const JobStatistics *job;
    };
    std::vector<Entry> entries;
    for (const auto [key, job] : jobs.asKeyValueRange()) {
        if (job.runs() > 0 && !isUnexpanded(job.latest.name))
            entries.push_back({{job.failingFor, job.results().failed() + job.passesOnRetry}, key, &job});
    }
    std::ranges::sort(entries, [](const Entry &left, const Entry &right) {
        return left.trouble != right.trouble ? left.trouble > right.trouble : naturalLess(left.key, right.key);
    });
    std::vector<JobStatistics> all;
    all.reserve(entries.size());
    for (const Entry &entry : entries)
        all.push_back(*entry.job);
    return all;
}

PassCounts JobTally::passCounts() const
{
    PassCounts counts;
    for (const auto [key, job] : jobs.asKeyValueRange())
        counts.insert(key, job.results());
    return counts;
}

} // namespace runboard
