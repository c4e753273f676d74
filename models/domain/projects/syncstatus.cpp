#include "models/domain/projects/syncstatus.h"

#include "models/domain/base/text.h"

namespace runboard {

QString SyncProgress::text() const
{
    switch (stage) {
    case Stage::Latest:
        return Tr::tr("Fetching the latest runs");
    case Stage::History:
        return Tr::tr("Listing older runs");
    case Stage::PullRequests:
        return Tr::tr("Fetching pull requests and deployments");
    case Stage::Coverage:
        return Tr::tr("Reading coverage: %1 of %Ln artifacts", nullptr, int(total)).arg(numberText(done));
    case Stage::Logs:
        return Tr::tr("Reading logs: %1 of %Ln failed jobs", nullptr, int(total)).arg(numberText(done));
    case Stage::Tests:
        return Tr::tr("Reading test reports: %1 of %Ln runs", nullptr, int(total)).arg(numberText(done));
    case Stage::Jobs:
        break;
    }
    return Tr::tr("Fetching jobs and annotations: %1 of %Ln runs", nullptr, int(total)).arg(numberText(done));
}

std::optional<Quota> SyncStatus::quota() const
{
    if (progress && progress->quota)
        return progress->quota;
    return report ? report->quota : std::nullopt;
}

} // namespace runboard
