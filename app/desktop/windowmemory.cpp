#include "app/desktop/windowmemory.h"

namespace runboard::windowmemory {
namespace {

constexpr auto geometryKey = "window/geometry";
constexpr auto projectKey = "window/project";
constexpr auto allProjectsKey = "window/allProjects";
constexpr auto workflowKey = "window/workflow";
constexpr auto branchKey = "window/branch";
/// 0 is all history.
constexpr auto daysKey = "window/days";
constexpr auto sinceKey = "window/since";
constexpr auto pagesKey = "window/pages";

} // namespace

void save(QSettings &settings, const MainWindow &window, const Selection &selection)
{
    settings.setValue(geometryKey, window.saveGeometry());
    settings.setValue(pagesKey, window.viewState());
    settings.setValue(projectKey, qint64(selection.project.value_or(ProjectId())));
    settings.setValue(allProjectsKey, selection.allProjects);
    settings.setValue(workflowKey, selection.workflowId);
    settings.setValue(branchKey, selection.branch);
    settings.setValue(daysKey, int(selection.period.value_or(Days(0)).count()));
    settings.setValue(sinceKey, selection.since ? isoText(*selection.since) : QString());
}

ProjectId project(const QSettings &settings)
{
    return ProjectId(settings.value(projectKey).toLongLong());
}

Selection selection(const QSettings &settings)
{
    Selection selection{.project = project(settings),
                        .workflowId = settings.value(workflowKey).toString(),
                        .branch = settings.value(branchKey).toString(),
                        .allProjects = settings.value(allProjectsKey).toBool(),
                        .since = parseIsoTime(settings.value(sinceKey).toString())};
    if (const int days = settings.value(daysKey, -1).toInt(); days >= 0)
        selection.period = days > 0 ? std::optional(Days(days)) : std::nullopt;
    return selection;
}

QByteArray geometry(const QSettings &settings)
{
    return settings.value(geometryKey).toByteArray();
}

QVariantMap viewState(const QSettings &settings)
{
    return settings.value(pagesKey).toMap();
}

} // namespace runboard::windowmemory
