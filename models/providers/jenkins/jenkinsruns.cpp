#include "models/net/call.h"
#include "models/providers/jenkins/jenkinsbranches.h"
#include "models/providers/jenkins/jenkinsprovider.h"

#include "models/net/hostgate.h"
#include <QUrlQuery>

namespace runboard {
namespace {

constexpr size_t buildsInAPage = 100;
constexpr int deepestFolder = 4;

QString buildTree()
{
    return u"_class,number,result,building,inProgress,timestamp,duration,changeSet[items[msg]],changeSets[items[msg]],"
           "actions[_class,causes[_class,shortDescription,userId],revision[hash,pullHash],lastBuiltRevision[SHA1,branch[name]],"
           "queuingDurationMillis]"_s;
}

QString itemTree(int depth)
{
    const QString own = u"_class,fullName,color,actions[_class],nextBuildNumber,"
                        "queueItem[id,inQueueSince,actions[causes[_class,shortDescription,userId]]],"
                        "lastBuild[timestamp,result,actions[lastBuiltRevision[SHA1,branch[name]]]]"_s;
    return depth == 0 ? own : u"%1,jobs[%2]"_s.arg(own, itemTree(depth - 1));
}

QString pageTree(size_t from)
{
    return u"allBuilds[%1]{%2,%3}"_s.arg(buildTree(), QString::number(from), QString::number(from + buildsInAPage));
}

RestApi::Paging buildPaging()
{
    return {"allBuilds", [](const QUrl &url, const Json &body) -> std::optional<QUrl> {
                if (body["allBuilds"].items().size() < buildsInAPage)
                    return std::nullopt;
                const QString tree = QUrlQuery(url).queryItemValue(u"tree"_s, QUrl::FullyDecoded);
                return withQuery(url, {{u"tree"_s, pageTree(tree.section(u',', -1).chopped(1).toULong())}});
            }};
}

QString watchedBranchOf(const QString &workflowId, const Project &project)
{
    return project.ownDefaultBranches.value(workflowId, project.defaultBranch);
}

} // namespace

Result<Json> JenkinsProvider::itemNamed(const QString &fullName, const Call &call) const
{
    return api().object(ofJob(fullName, u"/api/json"_s, itemTree(deepestFolder) + u",property[_class]"_s), call,
                        "fullName");
}

Result<std::vector<jenkins::Line>> JenkinsProvider::lines(const Call &call)
{
    const std::scoped_lock lock(m_linesMutex);
    if (m_lines)
        return *m_lines;
    auto found = itemNamed(project().name, call).map(jenkins::linesOf);
    if (found)
        m_lines = *found;
    return found;
}

Result<jenkins::Line> JenkinsProvider::lineOf(const RunId &build, const Call &call)
{
    return lines(call).and_then([&](const std::vector<jenkins::Line> &all) -> Result<jenkins::Line> {
        const auto line = std::ranges::find(all, build.value.section(u'/', 0, -2), &jenkins::Line::fullName);
        if (line == all.end())
            return failure(Error::Kind::NotFound, Tr::tr("The build's job is no longer there."));
        return *line;
    });
}

Result<QString> JenkinsProvider::mainBranchOf(const std::vector<jenkins::Line> &workflow, const Call &call) const
{
    const jenkins::Line &line = workflow.front();
    if (!line.branch.isEmpty())
        return jenkins::mainBranchAmong(workflow, watchedBranchOf(line.workflow, project()));
    if (!line.lastBuilt)
        return {};

    // The hint is the last build as it was seen, a space, and what was concluded then.
    const QString key = u"main branch of "_s + line.workflow;
    const QString seen = u"%1:%2:%3"_s.arg(QString::number(epochSeconds(*line.lastBuilt)), encoded(line.lastBranch),
                                           QString::number(int(line.lastFailed)));
    QString known = hints().value(key).section(u' ', 1);
    if (hints().value(key).section(u' ', 0, 0) == seen)
        return known;
    QString branch = line.lastBranch;
    // No other name could take the place of this one.
    if (branch != u"main") {
        const Result<RestApi::Page> page = orNothing(api().page(buildsOf(line), buildPaging(), call));
        if (!page)
            return failure(page.error());
        const auto builds =
            parsedEach(page->items, [&](const Json &build) { return jenkins::parseBuild(build, line); });
        if (!builds.empty())
            branch = jenkins::mainBranchOfBuilds(builds, known);
    }
    hints().set(key, seen + u' ' + branch);
    return branch;
}

Result<Project> JenkinsProvider::withMainBranches(Project known, const std::vector<jenkins::Line> &all,
                                                  const Call &call) const
{
    std::map<QString, std::vector<jenkins::Line>> byWorkflow;
    for (const jenkins::Line &line : all)
        byWorkflow[line.workflow].push_back(line);
    const auto found = inParallel(byWorkflow, [&](const auto &entry) { return mainBranchOf(entry.second, call); });

    QMap<QString, QString> branches;
    QStringList shown;
    auto branch = found.begin();
    for (const auto &[workflow, its] : byWorkflow) {
        if (!*branch)
            return failure(branch->error());
        // The builds of a job that checks nothing out are stored under the branch that it had, so it keeps that.
        branches[workflow] = (*branch)->isEmpty() ? watchedBranchOf(workflow, known) : **branch;
        shown.append(**branch++);
    }
    shown.removeAll(QString());
    known.defaultBranch = jenkins::defaultBranchAmong(shown, known.defaultBranch);
    branches.removeIf([&](const QMap<QString, QString>::iterator &entry) {
        return entry->isEmpty() || *entry == known.defaultBranch;
    });
    known.ownDefaultBranches = branches;
    return known;
}

Result<Project> JenkinsProvider::describe(const Call &call)
{
    const auto wholeProject = [&](const Json &item) -> Result<Json> {
        const bool isBranch = std::ranges::any_of(item["property"].items(), [](const Json &property) {
            return property["_class"].text().endsWith(u"BranchJobProperty");
        });
        return isBranch ? itemNamed(project().name.section(u'/', 0, -2), call) : item;
    };
    return adopt(itemNamed(project().name, call).and_then(wholeProject).and_then([&](const Json &item) {
        Project known = project();
        known.remoteId = known.name = item["fullName"].text();
        known.url = ofJob(known.name, {});
        m_lines = jenkins::linesOf(item);
        return withMainBranches(known, *m_lines, call);
    }));
}

Result<std::vector<Workflow>> JenkinsProvider::workflows(const Call &call)
{
    return lines(call).map([](const std::vector<jenkins::Line> &all) {
        std::map<QString, bool> active;
        for (const jenkins::Line &line : all)
            active[line.workflow] |= line.isActive;
        std::vector<Workflow> known;
        known.reserve(active.size());
        for (const auto &[name, isActive] : active)
            known.push_back({name, name.section(u'/', -1), {}, isActive});
        return known;
    });
}

QUrl JenkinsProvider::buildsOf(const jenkins::Line &line) const
{
    return ofJob(line.fullName, u"/api/json"_s, pageTree(0));
}

std::vector<Run> JenkinsProvider::placed(std::vector<Run> runs) const
{
    const bool buildsOthers = std::ranges::any_of(runs, [this](const Run &run) {
        return !run.branch.isEmpty() && run.branch != watchedBranchOf(run.workflowId, project());
    });
    for (Run &run : runs) {
        // A queued build has no page yet.
        run.url = QString::fromLatin1(
            (run.started ? ofBuild(run.id, u"/"_s) : ofJob(run.id.value.section(u'/', 0, -2), u"/"_s)).toEncoded());
        // A build that failed before its checkout names no branch. A pass that may be another branch's must fix
        // nothing.
        if (run.branch.isEmpty() && (!buildsOthers || run.status.outcome != Outcome::Passed))
            run.branch = watchedBranchOf(run.workflowId, project());
    }
    return runs;
}

std::vector<Run> JenkinsProvider::runsOf(const std::vector<Json> &builds, const jenkins::Line &line) const
{
    return placed(parsedEach(builds, [&](const Json &build) { return jenkins::parseBuild(build, line); }));
}

Result<LatestRuns> JenkinsProvider::latestRuns(const Call &call)
{
    const Result<std::vector<jenkins::Line>> all = lines(call);
    if (!all)
        return failure(all.error());
    LatestRuns latest;
    const std::optional<Time> swept = project().marks.sweptAt;
    for (const jenkins::Line &line : *all) {
        const bool isFull = latest.runs.size() == buildsInAPage;
        // A job that has not started a build since the last sweep has nothing new.
        const bool isKnown = swept && line.lastBuilt < *swept - 1h && !latest.runs.empty();
        if (!line.lastBuilt || isKnown || (isFull && line.lastBuilt < latest.runs.back().created)) {
            latest.hasOlder = latest.hasOlder || line.lastBuilt;
            // What is returned must have no gaps.
            std::erase_if(latest.runs, [&](const Run &run) { return run.created < line.lastBuilt; });
            break;
        }
        const Result<RestApi::Page> page = api().page(buildsOf(line), buildPaging(), call);
        if (!page)
            return failure(page.error());
        std::ranges::move(runsOf(page->items, line), std::back_inserter(latest.runs));
        std::ranges::stable_sort(latest.runs, std::greater(), &Run::created);
        latest.hasOlder = latest.hasOlder || page->next || latest.runs.size() > buildsInAPage;
        latest.runs.resize(std::min(latest.runs.size(), buildsInAPage));
    }

    // The oldest run tells how far back the list is whole, so one that has long been queued must not be it.
    const Time wholeFrom = latest.hasOlder && !latest.runs.empty() ? latest.runs.back().created : Time();
    for (const jenkins::Line &line : *all) {
        if (!line.queueItem.isObject() || line.nextNumber <= 0)
            continue;
        Run queued = placed({jenkins::nextBuildOf(line)}).front();
        queued.created = std::max(queued.created, wholeFrom);
        // It may have started since the queue was read.
        if (std::ranges::count(latest.runs, queued.id, &Run::id) == 0)
            latest.runs.insert(latest.runs.begin(), std::move(queued));
    }
    return latest;
}

Result<std::vector<Run>> JenkinsProvider::liveRuns(const Call &call)
{
    if (project().marks.sweptAt)
        return {};
    // A job is red however long ago it last built, so the first sync also fetches what its history would not reach.
    return lines(call).and_then([&](std::vector<jenkins::Line> red) {
        std::erase_if(red, [this](const jenkins::Line &line) {
            return !line.lastFailed || !line.isActive
                || (!line.branch.isEmpty() && line.branch != watchedBranchOf(line.workflow, project()));
        });
        return joined(inParallel(red, [&](const jenkins::Line &line) {
            return orNothing(api().object(ofJob(line.fullName, u"/lastBuild/api/json"_s, buildTree()), call))
                .map([&](const Json &build) { return runsOf({build}, line); });
        }));
    });
}

RunListing JenkinsProvider::runsCreatedIn(const RunSpan &span, const Call &call)
{
    const RunSpan whole{stillChanging(span, 1h).created};
    if (whole.created.from >= whole.created.to)
        return {};
    const Result<std::vector<jenkins::Line>> known = lines(call);
    if (!known)
        return {{}, true, known.error()};
    RunListing all;
    for (const jenkins::Line &line : *known) {
        if (line.lastBuilt < whole.created.from)
            break;
        RunListing own = runsIn(
            whole, buildsOf(line), buildPaging(), jenkins::startOf,
            [&](const std::vector<Json> &builds) { return runsOf(builds, line); }, call);
        // The jobs that were not asked yet may have newer builds than these.
        if (own.isCut)
            return {{}, true, own.error};
        std::ranges::move(own.runs, std::back_inserter(all.runs));
    }
    return all;
}

Result<Run> JenkinsProvider::run(const RunId &id, const Call &call)
{
    return lineOf(id, call).and_then([&](const jenkins::Line &line) -> Result<Run> {
        const Result<Json> build = api().object(ofBuild(id, u"/api/json"_s, buildTree()), call, "number");
        if (!build && (build.error().kind != Error::Kind::NotFound || jenkins::nextBuildOf(line).id != id))
            return failure(build.error());
        const std::vector<Run> runs = build ? runsOf({*build}, line) : placed({jenkins::nextBuildOf(line)});
        return required(runs.empty() ? std::nullopt : std::optional(runs.front()));
    });
}

} // namespace runboard
