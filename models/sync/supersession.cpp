#include "models/sync/supersession.h"

#include "models/analysis/message.h"
#include "models/domain/text.h"

namespace runboard {

void inferSupersession(Run &run, std::span<const Run> others)
{
    // A runner takes a while to notice, and the clocks of a service's parts differ.
    constexpr auto timeToStop = 2min;
    constexpr auto clockSlack = 10s;
    for (Job &job : run.jobs) {
        const auto hasCause = [](const Annotation &annotation) { return interpret(annotation).cause.has_value(); };
        if (job.status.outcome != Outcome::Cancelled || !job.annotations
            || std::ranges::any_of(*job.annotations, hasCause))
            continue;
        const Time stopped = job.completed.value_or(run.updated);
        const auto successor = std::ranges::find_if(others, [&](const Run &other) {
            return other.workflowId == run.workflowId && other.branch == run.branch && other.commit != run.commit
                && other.number > run.number && other.created >= stopped - timeToStop
                && other.created <= stopped + clockSlack;
        });
        if (successor != others.end())
            job.annotations->append({Annotation::Level::Failure, u"Superseded by #%1"_s.arg(successor->number),
                                     Annotation::inferredTitle()});
    }
}

} // namespace runboard
