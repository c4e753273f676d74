#include "models/domain/projects/watched.h"

#include "models/domain/projects/project.h"
#include <QRegularExpression>

namespace runboard {

namespace {

bool fitsPattern(const QString &branch, const QString &pattern)
{
    // Qt's "*" stops at a slash, so a character that no branch has stands in for it.
    const auto withoutSlashes = [](QString text) { return text.replace(u'/', u':'); };
    thread_local QHash<QString, QRegularExpression> compiled;
    auto known = compiled.constFind(pattern);
    if (known == compiled.cend())
        known = compiled.insert(pattern, QRegularExpression::fromWildcard(withoutSlashes(pattern), Qt::CaseSensitive));
    return known->match(withoutSlashes(branch)).hasMatch();
}

} // namespace

QStringList watchedBranches(const Project &project, const QString &workflowId)
{
    QStringList branches{project.ownDefaultBranches.value(workflowId, project.defaultBranch)};
    branches += project.preferences.watchedBranches;
    branches.removeDuplicates();
    return branches;
}

QStringList watchedBranches(const Project &project)
{
    QStringList branches =
        QStringList{project.defaultBranch} + project.ownDefaultBranches.values() + project.preferences.watchedBranches;
    branches.removeDuplicates();
    return branches;
}

std::vector<TimeRange> unlistedRanges(const Project &project, const QString &branch)
{
    const SyncMarks &marks = project.marks;
    const Time now = marks.syncedAt.value_or(Time());
    TimeRanges listed = marks.listed;
    listed.add(marks.listedOnBranch.value(branch));
    return listed.gapsIn({std::max<Time>(marks.wantedFrom.value_or(Time()), now - defaultHistory), now});
}

bool hasUnlistedRuns(const Project &project)
{
    return std::ranges::any_of(watchedBranches(project),
                               [&](const QString &branch) { return !unlistedRanges(project, branch).empty(); });
}

bool isWatchedBranch(const Project &project, const QString &workflowId, const QString &branch)
{
    return branch == project.ownDefaultBranches.value(workflowId, project.defaultBranch)
        || std::ranges::any_of(project.preferences.watchedBranches, [&](const QString &name) {
               return isBranchPattern(name) ? fitsPattern(branch, name) : name == branch;
           });
}

Project watchingOnly(Project project, const QString &branch)
{
    project.defaultBranch = branch;
    project.ownDefaultBranches.clear();
    project.preferences.watchedBranches.clear();
    return project;
}

PullRequest pushOf(const QString &commit, const QString &branch, std::span<const Run> runs, const Project &project)
{
    const auto pushed = std::ranges::max_element(
        runs, {}, [&](const Run &each) { return std::pair(each.trigger == Trigger::Push, each.branch == branch); });
    const Run run = runs.empty() ? Run{.branch = branch} : *pushed;
    return {.title = run.title,
            .author = run.actor,
            .url = run.url,
            .branch = run.branch,
            .fork = run.fork,
            .head = commit,
            .baseBranch = isWatched(run, project)
                ? run.branch
                : project.ownDefaultBranches.value(run.workflowId, project.defaultBranch),
            .created = run.created,
            .updated = run.created};
}

bool isWatched(const Run &run, const Project &project)
{
    const QString branch = run.testedBranch();
    return !branch.isEmpty() && project.follows(run.workflowId) && isWatchedBranch(project, run.workflowId, branch);
}

} // namespace runboard
