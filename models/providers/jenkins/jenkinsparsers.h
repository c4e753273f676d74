#pragma once

#include "models/domain/runs/run.h"
#include "models/formats/json.h"
#include "models/net/http.h"

/// Pure functions from Jenkins' JSON of jobs and builds to domain values.
namespace runboard::jenkins {

/// A job that has builds: one of its own, or a branch of a multibranch project.
struct Line
{
    QString fullName;
    /// The job's full name, or that of its multibranch project.
    QString workflow;
    /// Empty where only each build tells.
    QString branch;
    bool isPrimary = false;
    bool isActive = true;
    std::optional<Time> lastBuilt;
    /// The branch of its last build.
    QString lastBranch;
    bool lastFailed = false;
    qint64 nextNumber = 0;
    /// The class that its builds have.
    QString buildClass;
    /// The build that waits for an executor, if one does.
    Json queueItem;
};

Outcome outcomeOf(const QString &rawStatus);
Trigger triggerOf(const QString &event);

std::optional<Time> timeOfMillis(std::optional<qint64> millis);
std::optional<Time> endOf(const Json &start, const Json &duration);
/// "os=linux, jdk=17", from the address of a matrix build's cell.
QString cellOf(const Json &cell);

/// Of a job, or of everything in a folder.
std::vector<Line> linesOf(const Json &item);
/// "/job/A/job/B" for "A/B".
QString pathOf(const QString &fullName);

std::optional<Time> startOf(const Json &build);
/// Its id is the job's full name, a slash and its number. It has no address yet.
std::optional<Run> parseBuild(const Json &build, const Line &line);
/// The build that a job makes next, which has not started: queued, or else cancelled in the queue.
Run nextBuildOf(const Line &line);
/// Such as "WorkflowRun". It travels in the run's handle, with the time that the build spent in the queue.
QString classOf(const Run &run);
/// Counts the wait of a build, and `untilFirstStage` if that is longer, as the queue time of the job that began first.
std::vector<Job> withQueueTime(std::vector<Job> jobs, const Run &run, Seconds untilFirstStage = {});
/// A build with no parts, as its one job.
Job wholeBuild(const Run &run);
/// The cells of a matrix build, without those that Jenkins repeats from older ones, or a MultiJob's builds.
/// Their addresses are paths below the server.
std::vector<Job> partsOf(const Json &build, const Run &run);
/// With those of a matrix build's cells. They have no id yet, and their addresses are paths below the server.
std::vector<Artifact> artifactsOf(const Json &build, const Run &run);
/// The values that `build` had for the parameters of `job`; absent if it takes none.
[[nodiscard]] Result<std::optional<QueryItems>> parametersOf(const Json &build, const Json &job);

/// Why it was stopped, in words that the message rules know whatever the server's language.
Stop interruptionOf(const Json &build);
bool hasAction(const Json &build, QStringView partOfClass);

} // namespace runboard::jenkins
