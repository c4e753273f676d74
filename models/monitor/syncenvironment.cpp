#include "models/monitor/syncenvironment.h"

#include "models/analysis/messages/logerrors.h"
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
    const auto explainsFailure = [](const Annotation &annotation) {
        return annotation.level == Annotation::Level::Failure && !interpret(annotation).noise;
    };
    const auto findingsIn = [](const Log &log, const Project &project) {
        return errorsAsAnnotations(log)
            + (project.abilities.annotates ? QList<Annotation>() : deprecationsAsAnnotations(log));
    };
    return {directory, network, {unreadRuns, explainsFailure, findingsIn}, std::move(clock)};
}

} // namespace runboard
