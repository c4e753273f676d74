#include "models/analysis/occurrences.h"

#include "models/domain/text.h"

namespace runboard {

void Occurrences::add(JobRef job)
{
    if (!m_jobs.empty() && m_jobs.back().job == job.job)
        return;
    m_runCount += m_jobs.empty() || m_jobs.back().run != job.run;
    m_jobs.push_back(job);
}

std::vector<Occurrences::Place> Occurrences::places() const
{
    std::vector<Place> places;
    QHash<std::pair<QString, QString>, size_t> positions;
    for (const JobRef &job : m_jobs) {
        const std::pair key{job.run->run.workflowId, job.job->key()};
        if (!positions.contains(key)) {
            positions.insert(key, places.size());
            places.push_back({job});
        }
        ++places[positions.value(key)].times;
    }
    std::ranges::sort(places, [](const Place &left, const Place &right) {
        const QString &leftWorkflow = left.latest.run->run.workflow;
        const QString &rightWorkflow = right.latest.run->run.workflow;
        return leftWorkflow != rightWorkflow ? naturalLess(leftWorkflow, rightWorkflow)
                                             : naturalLess(left.latest.job->key(), right.latest.job->key());
    });
    return places;
}

} // namespace runboard
