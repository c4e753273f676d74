#include "models/monitor/syncenvironment.h"

#include "models/analysis/errors/excerpt.h"
#include "models/index/index.h"

namespace runboard {

SyncEnvironment syncEnvironment(const DataDirectory &directory, Network &network, Clock clock)
{
    const auto openIndex = [directory](const std::stop_token &stop) {
        auto index = std::make_unique<Index>(directory);
        index->setObserver({[stop] { return stop.stop_requested(); }});
        return index;
    };
    const auto unreadRuns = [openIndex](ProjectId id, const std::stop_token &stop) {
        return openIndex(stop)->state(id).map([](const ProjectState &state) {
            std::vector<RunId> ids;
            std::ranges::transform(state.unreadRuns(), std::back_inserter(ids), &UnreadRun::id);
            return ids;
        });
    };
    const auto unreadLogs = [openIndex](ProjectId id, Time since, size_t most, const std::stop_token &stop) {
        return openIndex(stop)->unreadLogs(id, since, most);
    };
    const auto unlistedCommits = [openIndex](ProjectId id, const std::stop_token &stop) {
        return openIndex(stop)->unlistedCommits(id);
    };
    const auto recentPasses = [openIndex](ProjectId id, std::span<const Link> jobs, const std::stop_token &stop) {
        return openIndex(stop)->recentPasses(id, jobs);
    };
    const auto abridge = [](const Log &log, const Job &job) {
        const LogReading reading = readLog(log, firstFailureOf(job));
        Abridgement kept{excerptOf(log, reading)};
        // A runner's word on a test needs no second opinion.
        if (const QList<JobError> &errors = reading.explanation.errors;
            !errors.isEmpty() && errors.first().test.isEmpty())
            kept.doubt = errors.first().key;
        return kept;
    };
    return {directory, network, {unreadRuns, unreadLogs, unlistedCommits, abridge, recentPasses}, std::move(clock)};
}

} // namespace runboard
