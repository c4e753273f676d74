#include "models/providers/jenkins/jenkinsprovider.h"

#include <QRegularExpression>
#include <QUrlQuery>

namespace runboard {
namespace {

constexpr size_t buildsInAPage = 100;
constexpr int deepestFolder = 4;
constexpr size_t mostWarnings = 50;
constexpr size_t mostWarningTools = 5;

QString buildTree()
{
    return u"_class,number,result,building,inProgress,timestamp,duration,changeSet[items[msg]],changeSets[items[msg]],"
           "actions[_class,causes[_class,shortDescription,userId],revision[hash,pullHash],lastBuiltRevision[SHA1,branch[name]]]"_s;
}

QString itemTree(int depth)
{
    const QString own =
        u"_class,fullName,color,actions[_class],lastBuild[timestamp,actions[lastBuiltRevision[SHA1,branch[name]]]]"_s;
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

} // namespace

JenkinsProvider::JenkinsProvider(const Project &project, const Connection &connection)
    : RestProvider(project, RestApi(project.server, connection, [](const QByteArray &secret) -> QByteArray {
                       return "Authorization: Basic " + secret.toBase64();
                   }))
{
}

QUrl JenkinsProvider::ofJob(const QString &fullName, const QString &path, const QString &tree) const
{
    return api().url(jenkins::pathOf(fullName) + path, tree.isEmpty() ? QueryItems() : QueryItems{{u"tree"_s, tree}});
}

QUrl JenkinsProvider::ofBuild(const RunId &build, const QString &path, const QString &tree) const
{
    return ofJob(build.value.section(u'/', 0, -2), u'/' + encoded(build.value.section(u'/', -1)) + path, tree);
}

QUrl JenkinsProvider::buildsOf(const jenkins::Line &line) const
{
    return ofJob(line.fullName, u"/api/json"_s, pageTree(0));
}

Result<Project> JenkinsProvider::describe(const Call &call)
{
    const auto fetch = [&](const QString &name) {
        return api().object(ofJob(name, u"/api/json"_s, itemTree(deepestFolder) + u",property[_class]"_s), call,
                            "fullName");
    };
    const auto wholeProject = [&](const Json &item) -> Result<Json> {
        const bool isBranch = std::ranges::any_of(item["property"].items(), [](const Json &property) {
            return property["_class"].text().endsWith(u"BranchJobProperty");
        });
        return isBranch ? fetch(project().name.section(u'/', 0, -2)) : item;
    };
    return adopt(fetch(project().name).and_then(wholeProject).map([this](const Json &item) {
        m_lines = jenkins::linesOf(item);
        Project known = project();
        known.remoteId = known.name = item["fullName"].text();
        known.url = ofJob(known.name, {});
        // It must not change with every build, though a folder may have several primary branches.
        const bool hasPrimary = std::ranges::any_of(m_lines, &jenkins::Line::isPrimary);
        const bool isPrimary = std::ranges::any_of(
            m_lines, [&](const jenkins::Line &line) { return line.isPrimary && line.branch == known.defaultBranch; });
        if (known.defaultBranch.isEmpty() || known.defaultBranch == jenkins::defaultBranchOf({})
            || (hasPrimary && !isPrimary))
            known.defaultBranch = jenkins::defaultBranchOf(m_lines);
        return known;
    }));
}

Result<std::vector<Workflow>> JenkinsProvider::workflows(const Call & /*call*/)
{
    std::map<QString, bool> active;
    for (const jenkins::Line &line : m_lines)
        active[line.workflow] |= line.isActive;
    std::vector<Workflow> known;
    known.reserve(active.size());
    for (const auto &[name, isActive] : active)
        known.push_back({name, name.section(u'/', -1), {}, isActive});
    return known;
}

std::vector<Run> JenkinsProvider::runsOf(const std::vector<Json> &builds, const jenkins::Line &line) const
{
    std::vector<Run> runs = parsedEach(builds, [&](const Json &build) { return jenkins::parseBuild(build, line); });
    // A build that failed before its checkout names no branch.
    const bool buildsOthers = std::ranges::any_of(
        runs, [this](const Run &run) { return !run.branch.isEmpty() && run.branch != project().defaultBranch; });
    for (Run &run : runs) {
        run.url = QString::fromLatin1(ofBuild(run.id, u"/"_s).toEncoded());
        if (run.branch.isEmpty() && !buildsOthers)
            run.branch = project().defaultBranch;
    }
    return runs;
}

Result<LatestRuns> JenkinsProvider::latestRuns(const Call &call)
{
    LatestRuns latest;
    const std::optional<Time> swept = project().marks.sweptAt;
    for (const jenkins::Line &line : m_lines) {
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
    return latest;
}

RunListing JenkinsProvider::runsCreatedIn(const RunSpan &span, const Call &call)
{
    const RunSpan whole{stillChanging(span, 1h).created};
    RunListing all;
    for (const jenkins::Line &line : m_lines) {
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
    if (const Result<Project> described = m_lines.empty() ? describe(call) : project(); !described)
        return failure(described.error());
    const auto line = std::ranges::find(m_lines, id.value.section(u'/', 0, -2), &jenkins::Line::fullName);
    if (line == m_lines.end())
        return failure(Error::Kind::NotFound, Tr::tr("The build's job is no longer there."));
    return api().object(ofBuild(id, u"/api/json"_s, buildTree()), call, "number").and_then([&](const Json &build) {
        const std::vector<Run> runs = runsOf({build}, *line);
        return required(runs.empty() ? std::nullopt : std::optional(runs.front()));
    });
}

Result<std::vector<Job>> JenkinsProvider::stagesOf(const Run &run, const Call &call) const
{
    const auto from = [&](const QString &path, std::vector<Job> (*parse)(const Json &)) {
        return orNothing(api().object(ofBuild(run.id, path), call)).map(parse);
    };
    return from(u"/stages/tree"_s, jenkins::parseStageTree)
        .and_then([&](const std::vector<Job> &stages) {
            return stages.empty() ? from(u"/wfapi/describe"_s, jenkins::parseStageList) : stages;
        })
        .map([&](std::vector<Job> stages) {
            for (Job &stage : stages)
                stage.url = run.url;
            // The stage in which a build was superseded may read as not built.
            const auto outcomeOf = [](const Job &stage) { return stage.status.outcome; };
            const auto stopped = std::ranges::find(stages, Outcome::Skipped, outcomeOf);
            if (run.status.outcome == Outcome::Cancelled && stopped != stages.end()
                && std::ranges::count(stages, Outcome::Cancelled, outcomeOf) == 0)
                stopped->status = run.status;
            return stages;
        });
}

Result<std::vector<Job>> JenkinsProvider::jobs(const Run &run, const Call &call)
{
    if (run.handle == u"FreeStyleBuild")
        return std::vector{jenkins::wholeBuild(run)};
    const QString tree = u"runs[number,url,result,building,timestamp,duration,builtOn],subBuilds[jobName,result,url]"_s;
    Result<std::vector<Job>> parts = run.handle == u"WorkflowRun"
        ? stagesOf(run, call)
        : api().object(ofBuild(run.id, u"/api/json"_s, tree), call).map([&](const Json &build) {
              std::vector<Job> cells = jenkins::partsOf(build, run);
              for (Job &cell : cells)
                  cell.url.prepend(QString::fromLatin1(project().server.toEncoded()));
              return cells;
          });
    // While it runs, parts may yet appear.
    if (parts && parts->empty() && !run.live)
        parts->push_back(jenkins::wholeBuild(run));
    return parts;
}

Result<QList<Annotation>> JenkinsProvider::warningsOf(const Run &run, const Call &call) const
{
    const Result<Json> summary = orNothing(api().object(ofBuild(run.id, u"/warnings-ng/api/json"_s), call));
    if (!summary)
        return failure(summary.error());
    std::vector<Json> tools = (*summary)["tools"].items();
    std::erase_if(tools, [](const Json &tool) { return tool["size"].integer() <= 0; });
    tools.resize(std::min(tools.size(), mostWarningTools));
    const QString tree = u"issues[fileName,lineStart,message,type,severity]{0,%1}"_s.arg(mostWarnings);
    QList<Annotation> warnings;
    for (const Json &tool : tools) {
        const Result<Json> report =
            orNothing(api().object(ofBuild(run.id, u"/%1/all/api/json"_s.arg(encoded(tool["id"].text())), tree), call));
        if (!report)
            return failure(report.error());
        std::ranges::move(parsedEach((*report)["issues"].items(), jenkins::parseIssue), std::back_inserter(warnings));
    }
    return warnings;
}

Result<RestProvider::Remarks> JenkinsProvider::remarks(const Run &run, const Call &call)
{
    const Result<Json> build =
        api().object(ofBuild(run.id, u"/api/json"_s, u"actions[_class,causes[_class,shortDescription]]"_s), call);
    const Result<QList<Annotation>> warnings = build.and_then([&](const Json &found) {
        return jenkins::hasAction(found, u"plugins.analysis") && !run.live ? warningsOf(run, call)
                                                                           : QList<Annotation>();
    });
    if (!warnings)
        return failure(warnings.error());
    Remarks found;
    const std::optional<Annotation> interruption = jenkins::interruptionOf(*build);
    for (const Job &job : run.jobs) {
        if (interruption && (job.status.outcome == Outcome::Cancelled || job.status.outcome == Outcome::TimedOut))
            found[job.id] = {*interruption};
    }
    // They are the build's, and go to the part that ended last, as no earlier one may be asked about again.
    const auto last = std::ranges::max_element(run.jobs, {}, &Job::completed);
    if (last != run.jobs.end())
        found[last->id] += *warnings;
    return found;
}

QUrl JenkinsProvider::logOf(const Run &run, const Job &job) const
{
    return job.url == run.url ? ofBuild(run.id, u"/consoleText"_s)
                              : QUrl::fromEncoded(job.url.toUtf8() + "consoleText");
}

Result<QByteArray> JenkinsProvider::log(const Run &run, const Job &job, const Call &call)
{
    if (run.handle == u"WorkflowRun" && job.id != JobId()) {
        const QUrl own = withQuery(ofBuild(run.id, u"/stages/log"_s), {{u"nodeId"_s, QString::number(qint64(job.id))}});
        if (Result<QByteArray> text = orNothing(api().bytes(own, call)); !text || !text->isEmpty())
            return text;
    }
    return api().bytes(logOf(run, job), call);
}

Result<std::vector<Artifact>> JenkinsProvider::artifacts(const Run &run, const Call &call)
{
    const QString files = u"artifacts[relativePath]{0,500}"_s;
    const QString tree = run.handle == u"MatrixBuild" ? u"%1,runs[number,url,%1]"_s.arg(files) : files;
    return api().object(ofBuild(run.id, u"/api/json"_s, tree), call).map([&](const Json &build) {
        std::vector<Artifact> found = jenkins::artifactsOf(build, run);
        for (Artifact &artifact : found)
            artifact.id = artifact.url.prepend(QString::fromLatin1(project().server.toEncoded()));
        return found;
    });
}

Result<QByteArray> JenkinsProvider::download(const Artifact &artifact, qint64 maxBytes, const Call &call)
{
    return api().bytes(QUrl::fromEncoded(artifact.id.toLatin1()), call, maxBytes);
}

Result<std::optional<std::vector<TestReport>>> JenkinsProvider::testReports(const Run &run, const Call &call)
{
    const QString suites = u"suites[enclosingBlockNames,cases[className,name,status,errorDetails]]"_s;
    const QString tree = u"%1,childReports[child[url],result[%1]]"_s.arg(suites);
    return orNothing(api().object(ofBuild(run.id, u"/testReport/api/json"_s, tree), call)).map([](const Json &body) {
        return std::optional(jenkins::parseTestReport(body));
    });
}

Result<std::optional<Percent>> JenkinsProvider::statedCoverage(const Run &run, const Call &call)
{
    return orNothing(api().object(ofBuild(run.id, u"/coverage/api/json"_s), call)).map(jenkins::coverageOf);
}

Done JenkinsProvider::act(Action action, const Link &target, const Call &call)
{
    if (action == Action::Cancel)
        return api().post(ofBuild(target.run, u"/stop"_s), call);
    const Result<Json> build =
        api().object(ofBuild(target.run, u"/api/json"_s, u"_class,actions[parameters[name,value]]"_s), call);
    if (!build)
        return failure(build.error());
    if ((*build)["_class"].text().endsWith(u"WorkflowRun"))
        return api().post(ofBuild(target.run, u"/replay/rebuild"_s), call);

    // Other kinds of job can only be started afresh.
    const QString job = target.run.value.section(u'/', 0, -2);
    return api()
        .object(ofJob(job, u"/api/json"_s, u"property[parameterDefinitions[name]]"_s), call)
        .and_then([&](const Json &definition) { return jenkins::parametersOf(*build, definition); })
        .and_then([&](const std::optional<QueryItems> &parameters) {
            return api().post(parameters ? withQuery(ofJob(job, u"/buildWithParameters"_s), *parameters)
                                         : ofJob(job, u"/build"_s),
                              call);
        });
}

} // namespace runboard
