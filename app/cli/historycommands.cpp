#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "models/domain/base/text.h"
#include "models/platform/terminal.h"
#include "models/store/history/historyfile.h"
#include "models/topics/projects/scopetext.h"
#include <QDir>
#include <QEventLoop>
#include <cmath>
#include <future>

namespace runboard {

namespace {

TransferProgress shownAs(const QString &activity)
{
    return [activity](double share) {
        console::showProgress(Tr::tr("%1: %2").arg(activity, percentText(std::floor(share * 10) / 10)), share);
        return true;
    };
}

/// Runs `transfer` on a thread of its own, as it may be waiting for a pipe when the user stops it.
Result<HistoryTotals> cleanedUpIfStopped(const DataDirectory &directory,
                                         const std::function<Result<HistoryTotals>()> &transfer)
{
    QEventLoop loop;
    onStopSignal(&loop, [&] {
        QDir(directory.transferFolder()).removeRecursively();
        constexpr int interrupted = 130;
        std::_Exit(interrupted);
    });
    std::future<Result<HistoryTotals>> totals = std::async(std::launch::async, [&] {
        Result<HistoryTotals> result = transfer();
        QMetaObject::invokeMethod(&loop, &QEventLoop::quit, Qt::QueuedConnection);
        return result;
    });
    loop.exec();
    return totals.get();
}

} // namespace

Done Commands::exportHistory()
{
    return namedProjects().and_then([this](const std::vector<Project> &projects) -> Done {
        if (projects.empty())
            return failure(Error::Kind::BadInput, Tr::tr("There are no projects to export."));
        const std::optional<ProjectId> only =
            m_options.subject.isEmpty() ? std::nullopt : std::optional(projects.front().id);
        const auto transfer = [&] {
            return store::exportHistory(m_environment.directory, only, m_options.file, shownAs(Tr::tr("Exporting")));
        };
        return cleanedUpIfStopped(m_environment.directory, transfer).map([this](const HistoryTotals &totals) {
            console::say(exportedText(totals, m_options.file));
        });
    });
}

Done Commands::importHistory()
{
    const auto transfer = [&] {
        return store::importHistory(m_environment.directory, m_options.file, shownAs(Tr::tr("Importing")));
    };
    return cleanedUpIfStopped(m_environment.directory, transfer).map([](const HistoryTotals &totals) {
        console::say(importedText(totals));
    });
}

} // namespace runboard
