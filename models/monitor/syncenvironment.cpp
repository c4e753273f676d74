#include "models/monitor/syncenvironment.h"

#include "models/analysis/errors/excerpt.h"
#include "models/index/index.h"

namespace runboard {

SyncEnvironment syncEnvironment(const DataDirectory &directory, Network &network, Clock clock)
{
    const auto unreadRuns = [directory](ProjectId id, const std::stop_token &stop) {
        Index index(directory);
        index.setObserver({[stop] { return stop.stop_requested(); }});
        return index.state(id).map([](const ProjectState &state) {
            std::vector<RunId> ids;
            std::ranges::transform(state.unreadRuns(), std::back_inserter(ids), &UnreadRun::id);
            return ids;
        });
    };
    const auto unreadLogs = [directory](ProjectId id, Time since, size_t most, const std::stop_token &stop) {
        Index index(directory);
        index.setObserver({[stop] { return stop.stop_requested(); }});
        return index.unreadLogs(id, since, most);
    };
    const auto unlistedCommits = [directory](ProjectId id, const std::stop_token &stop) {
        Index index(directory);
        index.setObserver({[stop] { return stop.stop_requested(); }});
        return index.unlistedCommits(id);
    };
    const auto abridge = [](const Log &log, const Job &job) { return excerptOf(log, firstFailureOf(job)); };
    return {directory, network, {unreadRuns, unreadLogs, unlistedCommits, abridge}, std::move(clock)};
}

} // namespace runboard
