#include "models/providers/jenkins/jenkinsstages.h"

#include "models/domain/base/text.h"
#include "models/providers/jenkins/jenkinsparsers.h"

namespace runboard::jenkins {
namespace {

Job stageOf(const Json &stage, const QString &name, const QString &status, const Json &duration)
{
    Job job{.id = JobId(stage["id"].id().toLongLong()), .name = name, .status = {status, outcomeOf(status)}};
    if (job.status.outcome == Outcome::Skipped || job.status.outcome == Outcome::Queued)
        return job;
    job.hadRunner = true;
    job.runner = stage["execNode"].text() + stage["agent"].text();
    job.started = timeOfMillis(stage["startTimeMillis"].integer());
    if (job.isOver())
        job.completed = endOf(stage["startTimeMillis"], duration);
    return job;
}

void addLeafStages(const Json &stage, QStringList path, QString cell, std::vector<Job> &jobs)
{
    constexpr qsizetype deepestStage = 20;
    const QString name = stage["name"].text();
    if (name.startsWith(u"Matrix - ")) {
        cell = name.sliced(9).replace(u" = "_s, u"="_s).remove(u'\'');
        path.clear();
    } else {
        path.append(name);
    }
    const std::vector<Json> children = stage["children"].items();
    if (children.empty() || path.size() > deepestStage) {
        const QString base = path.isEmpty() ? u"Matrix"_s : path.join(u" / ");
        jobs.push_back(stageOf(stage, cell.isEmpty() ? base : u"%1 (%2)"_s.arg(base, cell),
                               stage["state"].text().toUpper(), stage["totalDurationMillis"]));
        return;
    }
    for (const Json &child : children)
        addLeafStages(child, path, cell, jobs);
}

} // namespace

std::vector<Job> parseStageList(const Json &body)
{
    constexpr qint64 briefestStageMillis = 500;
    std::vector<Job> jobs;
    bool hasStopped = false;
    for (const Json &stage : body["stages"].items()) {
        const QString status = stage["status"].text();
        const bool isBad = status == u"ABORTED" || status == u"FAILED";
        // Stages that never ran repeat the status of the one that stopped the build.
        const bool neverRan = hasStopped && isBad && stage["durationMillis"].integer() < briefestStageMillis;
        hasStopped = hasStopped || isBad;
        jobs.push_back(
            stageOf(stage, stage["name"].text(), neverRan ? u"NOT_EXECUTED"_s : status, stage["durationMillis"]));
    }
    return jobs;
}

std::vector<Job> parseStageTree(const Json &body)
{
    std::vector<Job> jobs;
    for (const Json &stage : body["data"]["stages"].items())
        addLeafStages(stage, {}, {}, jobs);
    return jobs;
}

} // namespace runboard::jenkins
