#include "tests/support/fixtures.h"

#include "models/analysis/matrix/joblayouts.h"
#include "models/domain/base/text.h"
#include "models/providers/github/githubparsers.h"
#include "models/topics/jobs/runtext.h"

namespace runboard::test {
namespace {

void appendJob(Run &run, Job job, bool isCopy)
{
    job.id = JobId(run.id.value.toLongLong() * 1000 + std::ssize(run.jobs));
    job.attempt = run.attempt;
    job.created = run.started;
    if (!isCopy) {
        job.started = *run.started + 10s;
        if (job.isOver())
            job.completed = *job.started + 60s;
    }
    run.updated = std::max(run.updated, job.completed.value_or(*run.started));
    run.jobs.push_back(std::move(job));
}

Run withWorstStatus(Run run)
{
    Status worst{passed, Outcome::Passed};
    for (const Job &job : run.jobs) {
        if (isUnderway(job.status.outcome))
            return withStatus(run, u"in_progress"_s);
        if (job.attempt == run.attempt && job.status.outcome < worst.outcome)
            worst = job.status;
    }
    return withStatus(std::move(run), worst.raw);
}

} // namespace

Job job(const QString &name, const QString &status, const QStringList &errors)
{
    Job job{.name = name,
            .status = {status, github::outcomeOf(status)},
            .labels = u"ubuntu-24.04"_s,
            .annotations = QList<Annotation>()};
    job.hadRunner = job.status.outcome != Outcome::Skipped;
    job.isHosted = true;
    for (const QString &error : errors)
        job.annotations->append({Annotation::Level::Failure, error});
    return job;
}

Run run(qint64 number, std::vector<Job> jobs, Time created)
{
    Run run{
        .id = {QString::number(5'000'000'000 + number)},
        .number = number,
        .workflowId = u"1"_s,
        .workflow = u"CI"_s,
        .workflowPath = u".github/workflows/ci.yml"_s,
        .title = u"Change %1"_s.arg(number),
        .event = u"push"_s,
        .trigger = Trigger::Push,
        .branch = u"main"_s,
        .commit = u"c%1"_s.arg(number).leftJustified(40, u'f'),
        .created = created,
        .started = created,
        .updated = created,
        .fetchState = FetchState::Complete,
    };
    for (Job &each : jobs)
        appendJob(run, std::move(each), false);
    return withWorstStatus(std::move(run));
}

Run rerun(Run earlier, std::vector<Job> jobs)
{
    Run next = earlier;
    ++next.attempt;
    next.started = *earlier.started + 1h;
    for (Job &each : earlier.jobs) {
        if (each.attempt == earlier.attempt && std::ranges::count(jobs, each.name, &Job::name) == 0)
            appendJob(next, std::move(each), true);
    }
    for (Job &each : jobs)
        appendJob(next, std::move(each), false);
    return withWorstStatus(std::move(next));
}

Run withStatus(Run run, const QString &status)
{
    run.status = {status, github::outcomeOf(status)};
    run.live = isUnderway(run.status.outcome) || status == u"waiting";
    return run;
}

Run startedBy(const QString &event, Run run)
{
    run.event = event;
    run.trigger = github::triggerOf(event);
    return run;
}

ExplainedRunPtr explained(Run run, const QString &yaml)
{
    const auto definition = yaml.isEmpty() ? nullptr
                                           : std::make_shared<const WorkflowDefinition>(
                                                 run.workflowPath, QMap<QString, QString>{{run.workflowPath, yaml}});
    const auto layout = std::make_shared<const JobLayout>(layoutOf(run.jobNames(), definition));
    Interpreters interpreters;
    return std::make_shared<const ExplainedRun>(explain(std::move(run), interpreters, layout));
}

QString whyNot(Action action, const ExplainedRun &run, const Project &project, bool hasToken, Time now)
{
    const std::optional<Obstacle> obstacle = obstacleTo(action, run, project, hasToken, now);
    return obstacle ? obstacleText(*obstacle, project) : QString();
}

} // namespace runboard::test
