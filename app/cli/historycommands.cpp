#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "models/domain/text.h"
#include "models/store/historyfile.h"
#include "models/wording/transfertext.h"
#include <cmath>

namespace runboard {

namespace {

TransferProgress shownAs(const QString &activity)
{
    return [activity](double share) {
        console::showProgress(Tr::tr("%1: %2").arg(activity, percentText(std::floor(share * 10) / 10)), share);
        return true;
    };
}

} // namespace

Done Commands::exportHistory()
{
    return namedProjects().and_then([this](const std::vector<Project> &projects) -> Done {
        if (projects.empty())
            return failure(Error::Kind::BadInput, Tr::tr("There are no projects to export."));
        const std::optional<ProjectId> only =
            m_options.subject.isEmpty() ? std::nullopt : std::optional(projects.front().id);
        return store::exportHistory(m_environment.directory, only, m_options.file, shownAs(Tr::tr("Exporting")))
            .map([this](const HistoryTotals &totals) { console::say(exportedText(totals, m_options.file)); });
    });
}

Done Commands::importHistory()
{
    return store::importHistory(m_environment.directory, m_options.file, shownAs(Tr::tr("Importing")))
        .map([](const HistoryTotals &totals) { console::say(importedText(totals)); });
}

} // namespace runboard
