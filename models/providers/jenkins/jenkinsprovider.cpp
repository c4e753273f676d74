#include "models/providers/jenkins/jenkinsprovider.h"

#include "models/providers/jenkins/jenkinsreports.h"
#include "models/providers/jenkins/jenkinsstages.h"

namespace runboard {
namespace {

constexpr size_t mostWarnings = 50;
constexpr size_t mostWarningTools = 5;

QString stagePathHint()
{
    return u"stage path"_s;
}

} // namespace

JenkinsProvider::JenkinsProvider(const Service &service, const Project &project, const Connection &connection)
    : RestProvider(service, project, RestApi(project.server, connection, [](const QByteArray &secret) -> QByteArray {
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

QStringList JenkinsProvider::graphViewPaths() const
{
    // The plugin was given the first in February 2026.
    QStringList paths{u"/stages"_s, u"/pipeline-overview"_s};
    if (hints().value(stagePathHint()) == paths.last())
        paths.swapItemsAt(0, 1);
    return paths;
}

Result<std::vector<Job>> JenkinsProvider::listedStages(const Run &run, const Call &call) const
{
    for (const QString &path : graphViewPaths()) {
        const Result<Json> tree = orNothing(api().object(ofBuild(run.id, path + u"/tree"_s), call));
        if (!tree)
            return failure(tree.error());
        if (!tree->isObject())
            continue;
        hints().set(stagePathHint(), path);
        if (std::vector<Job> stages = jenkins::parseStageTree(*tree); !stages.empty())
            return stages;
        break;
    }
    return orNothing(api().object(ofBuild(run.id, u"/wfapi/describe"_s), call)).map([&](const Json &list) {
        const Seconds untilFirstStage(list["queueDurationMillis"].integer().value_or(0) / 1000);
        return jenkins::withQueueTime(jenkins::parseStageList(list), run, untilFirstStage);
    });
}

Result<std::vector<Job>> JenkinsProvider::stagesOf(const Run &run, const Call &call) const
{
    return listedStages(run, call).map([&](std::vector<Job> stages) {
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
    if (!run.started)
        return {};
    if (jenkins::classOf(run) == u"FreeStyleBuild")
        return jenkins::withQueueTime({jenkins::wholeBuild(run)}, run);
    const QString tree =
        u"runs[number,url,result,building,timestamp,duration,builtOn,actions[queuingDurationMillis]],subBuilds[jobName,result,url]"_s;
    Result<std::vector<Job>> parts = jenkins::classOf(run) == u"WorkflowRun"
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
    return parts.map([&](const std::vector<Job> &found) { return jenkins::withQueueTime(found, run); });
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

Result<RestProvider::RemarksByJob> JenkinsProvider::remarks(const Run &run, const Call &call)
{
    const Result<Json> build =
        api().object(ofBuild(run.id, u"/api/json"_s, u"actions[_class,causes[_class,shortDescription]]"_s), call);
    const Result<QList<Annotation>> warnings = build.and_then([&](const Json &found) {
        return jenkins::hasAction(found, u"plugins.analysis") && !run.live ? warningsOf(run, call)
                                                                           : QList<Annotation>();
    });
    if (!warnings)
        return failure(warnings.error());
    RemarksByJob found;
    const Stop interruption = jenkins::interruptionOf(*build);
    for (const Job &job : run.jobs) {
        if (job.status.outcome == Outcome::Cancelled || job.status.outcome == Outcome::TimedOut)
            found[job.id].stop = interruption;
    }
    // They are the build's, and go to the part that ended last, as no earlier one may be asked about again.
    const auto last = std::ranges::max_element(run.jobs, {}, &Job::completed);
    if (last != run.jobs.end())
        found[last->id].annotations = *warnings;
    return found;
}

QUrl JenkinsProvider::logOf(const Run &run, const Job &job) const
{
    return job.url == run.url ? ofBuild(run.id, u"/consoleText"_s)
                              : QUrl::fromEncoded(job.url.toUtf8() + "consoleText");
}

Result<QByteArray> JenkinsProvider::log(const Run &run, const Job &job, const Call &call)
{
    const bool isStage = jenkins::classOf(run) == u"WorkflowRun" && job.id != JobId();
    if (isStage) {
        for (const QString &path : graphViewPaths()) {
            const QUrl own =
                withQuery(ofBuild(run.id, path + u"/log"_s), {{u"nodeId"_s, QString::number(qint64(job.id))}});
            Result<QByteArray> text = api().bytes(own, call);
            if (!text && text.error().isFinal())
                continue;
            // A stage without output gets these words, with a 200.
            if (text && (text->trimmed().isEmpty() || text->trimmed() == "No logs found"))
                break;
            return text;
        }
    }
    return api().bytes(logOf(run, job), call);
}

Result<std::vector<Artifact>> JenkinsProvider::artifacts(const Run &run, const Call &call)
{
    if (!run.started)
        return {};
    const QString files = u"artifacts[relativePath]{0,500}"_s;
    const QString tree = jenkins::classOf(run) == u"MatrixBuild" ? u"%1,runs[number,url,%1]"_s.arg(files) : files;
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
    const QString suites =
        u"suites[enclosingBlockNames,cases[className,name,status,duration,errorDetails,errorStackTrace,flakyFailures[message,stackTrace]]]"_s;
    const QString tree = u"%1,childReports[child[url],result[%1]]"_s.arg(suites);
    return orNothing(api().object(ofBuild(run.id, u"/testReport/api/json"_s, tree), call)).map([](const Json &body) {
        return std::optional(jenkins::parseTestReport(body));
    });
}

Result<std::optional<Percent>> JenkinsProvider::statedCoverage(const Run &run, const Call &call)
{
    return orNothing(api().object(ofBuild(run.id, u"/coverage/api/json"_s), call)).map(jenkins::coverageOf);
}

Result<std::vector<Commit>> JenkinsProvider::commitsOf(const Run &run, const Call &call)
{
    const QString tree = u"changeSet[%1],changeSets[%1]"_s.arg(u"items[commitId,msg,author[fullName]]"_s);
    return api().object(ofBuild(run.id, u"/api/json"_s, tree), call).map(jenkins::parseChangeSets);
}

Done JenkinsProvider::act(Action action, const Link &target, const Call &call)
{
    if (action == Action::Cancel) {
        return api().post(ofBuild(target.run, u"/stop"_s), call).or_else([&](const Error &error) -> Done {
            // A queued build has no page yet.
            const Result<jenkins::Line> line =
                error.kind == Error::Kind::NotFound ? lineOf(target.run, call) : failure(error);
            if (!line || !line->queueItem.isObject() || jenkins::nextBuildOf(*line).id != target.run)
                return failure(error);
            return api().post(api().url(u"/queue/cancelItem"_s, {{u"id"_s, line->queueItem["id"].id()}}), call);
        });
    }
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
