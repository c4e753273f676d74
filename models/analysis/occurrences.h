#pragma once

#include "models/analysis/explainedrun.h"

namespace runboard {

/// The jobs in which something was seen. They are added newest run first, and a run's jobs together.
class Occurrences
{
public:
    /// One job of one workflow, over all runs.
    struct Place
    {
        JobRef latest;
        int times = 0;
    };

    /// Adding the same job twice in a row counts it once.
    void add(JobRef job);

    const std::vector<JobRef> &jobs() const { return m_jobs; }
    int jobCount() const { return int(m_jobs.size()); }
    int runCount() const { return m_runCount; }
    Time firstSeen() const { return m_jobs.back().run->run.created; }
    Time lastSeen() const { return m_jobs.front().run->run.created; }

    /// By workflow, then by name.
    std::vector<Place> places() const;

private:
    std::vector<JobRef> m_jobs;
    int m_runCount = 0;
};

/// Calls `visit(JobRef, const Message &)` for every annotation of these runs.
template <typename Visit>
void forEachMessage(std::span<const RunPtr> runs, Visit visit)
{
    for (const RunPtr &run : runs) {
        for (const auto *list : {&run->executions, &run->reports}) {
            for (const Execution &job : *list) {
                for (const MessagePtr &message : job.messages)
                    visit(JobRef{run.get(), &job}, *message);
            }
        }
    }
}

} // namespace runboard
