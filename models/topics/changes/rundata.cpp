#include "models/topics/changes/rundata.h"

#include "models/analysis/cost/criticalpath.h"
#include "models/analysis/runs/reportedtests.h"
#include "models/topics/jobs/runtext.h"

namespace runboard {

namespace {

Members annotationMembers(const MessagePtr &message)
{
    const Annotation &annotation = message->annotation;
    return {{"level", levelKey(annotation.level)}, {"kind", kindKey(message->kind)}, {"message", annotation.message},
            {"title", annotation.title},           {"path", annotation.path},        {"line", annotation.line},
            {"subjects", message->subjects},       {"from_log", annotation.fromLog}};
}

Value annotationsOf(JobRef ref)
{
    const std::vector<MessagePtr> said = ref.job->errorsThenMessages();
    return ref.job->job.lacksAnnotations() && said.empty() ? Value() : Value::listOf(said, annotationMembers);
}

Value cancellationOf(JobRef ref)
{
    const std::optional<Cancellation> &stop = ref.job->cancellation;
    if (!stop)
        return {};
    return Members{{"cause", causeKey(stop->cause)},
                   {"by", stop->by},
                   {"inferred", stop->inferred},
                   {"failed_job", ref.job->culprit ? ref.run->find(*ref.job->culprit)->job.name : QString()}};
}

QStringList axisTexts(JobRef ref)
{
    QStringList axes;
    for (const auto &[axis, value] : ref.run->layout->valuesOf(ref.job->job.name))
        axes.append(axis + u'=' + value);
    return axes;
}

Columns<JobRef> jobColumns()
{
    const auto errorOf = [](JobRef ref) { return isFailure(ref.job->outcome) ? ref.job->error() : nullptr; };
    const auto matrixOf = [](JobRef ref) {
        const auto position = ref.run->layout->find(ref.job->job.name);
        return position ? position->matrix->name : QString();
    };
    return {
        {.key = "id", .value = [](JobRef ref) { return QString::number(qint64(ref.job->job.id)); }},
        {"name", "job", [](JobRef ref) { return ref.job->job.name; }},
        {"attempt", "attempt", [](JobRef ref) { return ref.job->job.attempt; }},
        {"outcome", "outcome", [](JobRef ref) { return Word{outcomeKey(ref.job->outcome)}; }},
        {.key = "allowed", .value = [](JobRef ref) { return ref.job->outcome == Outcome::Allowed; }},
        {.key = "gate", .value = [](JobRef ref) { return ref.job->outcome == Outcome::Gated; }},
        {.csv = "started_utc",
         .value = [](JobRef ref) { return ref.job->runnerTime ? ref.job->job.started : std::nullopt; }},
        {"queue_s", "queue_s", [](JobRef ref) { return ref.job->queueTime; }},
        {"runner_s", "runner_s", [](JobRef ref) { return ref.job->runnerTime; }},
        {.key = "runner", .value = [](JobRef ref) { return ref.job->job.runner; }},
        {.csv = "runner", .value = [](JobRef ref) { return ref.job->job.labels; }},
        {.key = "group", .value = [](JobRef ref) { return ref.run->layout->groupOf(ref.job->job.name); }},
        {.key = "matrix", .value = matrixOf},
        {.key = "axes",
         .value = [](JobRef ref) { return Value::ofAxes(ref.run->layout->valuesOf(ref.job->job.name)); }},
        {.csv = "axes", .value = axisTexts},
        {.key = "cancellation", .value = cancellationOf},
        {.csv = "cancellation",
         .value =
             [](JobRef ref) {
                 return Word{ref.job->cancellation ? causeKey(ref.job->cancellation->cause) : QString()};
             }},
        {.csv = "cancelled_by",
         .value = [](JobRef ref) { return ref.job->cancellation ? ref.job->cancellation->by : QString(); }},
        {.key = "error", .value = [errorOf](JobRef ref) { return errorOf(ref) ? errorOf(ref)->key : QString(); }},
        {.csv = "error",
         .value = [errorOf](JobRef ref) { return errorOf(ref) ? errorOf(ref)->annotation.message : QString(); }},
        {.key = "failed_tests", .value = [](JobRef ref) { return ref.job->failedTests; }},
        {.key = "annotations", .value = annotationsOf},
        {.csv = "url", .value = [](JobRef ref) { return ref.run->run.url; }},
    };
}

Value testReportsOf(const ExplainedRun &run)
{
    if (run.run.testReports.empty())
        return {};
    Value::Items problems;
    for (const StoredReport &report : run.run.testReports) {
        if (!report.problem.isEmpty())
            problems.emplace_back(
                Members{{"artifact", report.origin.name}, {"path", report.origin.path}, {"cause", report.problem}});
    }
    const TestCounts counts = reportedCounts(run);
    return Members{{"tests", counts.all},   {"failures", counts.failures}, {"errors", counts.errors},
                   {"flaky", counts.flaky}, {"skipped", counts.skipped},   {"unreadable", problems}};
}

Value criticalPathOf(const ExplainedRun &run)
{
    const RunTiming timing(run, run.run.live ? 0 : run.run.attempt);
    return Value::listOf(timing.path(), [&](const RunTiming::Leg &leg) {
        return Members{{"job", leg.job->job.name},
                       {"queue_s", leg.queue},
                       {"runner_s", leg.work},
                       {"inferred", timing.isInferred()}};
    });
}

} // namespace

Columns<RunListItem> runColumns()
{
    using Item = const RunListItem &;
    const auto labelCell = [](Item item) {
        return Cell{.text = item.run.label(),
                    .note = item.run.attempt > 1 ? Tr::tr("attempt %1").arg(item.run.attempt) : QString()};
    };
    const auto titleCell = [](Item item) {
        return Cell{.text = item.run.title.isEmpty() ? Tr::tr("(no title)") : item.run.title,
                    .note = dotted({item.run.label(), item.run.branchLabel(), summaryText(item.summary).headline})};
    };
    return {
        {.key = "outcome",
         .value = [](Item item) { return outcomeKey(item.outcome); },
         .title = Tr::tr("Outcome"),
         .fit = Fit::Badge,
         .cell = [](Item item) { return Cell::outcome(item.outcome); }},
        {"workflow", "workflow", [](Item item) { return item.run.workflow; }},
        {"number", "run", [](Item item) { return item.run.number; }, Tr::tr("Run"), Fit::Text, 135, labelCell},
        {"id", "run_id", [](Item item) { return item.run.id.value; }},
        {"title", "title", [](Item item) { return item.run.title; }, Tr::tr("Title"), Fit::Wide, 0, titleCell},
        {.key = "branch", .value = [](Item item) { return item.run.branch; }},
        {.key = "fork", .value = [](Item item) { return item.run.fork; }},
        {.csv = "branch",
         .value = [](Item item) { return item.run.branchLabel(); },
         .title = Tr::tr("Branch"),
         .hideBelow = 155},
        {"commit", "commit", [](Item item) { return item.run.commit; }},
        {"pull_request", "pull_request", [](Item item) { return item.run.pullRequest; }},
        {"event", "event", [](Item item) { return item.run.event; }},
        {.key = "actor", .value = [](Item item) { return item.run.actor; }},
        {.key = "duration_s",
         .value = &RunListItem::duration,
         .title = Tr::tr("Duration"),
         .fit = Fit::Number,
         .hideBelow = 80,
         .cell = [](Item item) { return Cell::duration(item.duration); }},
        {"created", "created_utc", [](Item item) { return item.run.created; }, Tr::tr("Started"), Fit::Number},
        {.key = "url", .value = [](Item item) { return item.run.url; }},
        {.key = "attempts", .value = [](Item item) { return item.run.attempt; }},
        {.key = "summary", .value = [](Item item) { return summaryText(item.summary).text(); }},
    };
}

Value::Stream runObjects(Index &index, const ScopePtr &scope)
{
    return [&index, scope, ofRuns = runColumns(), ofJobs = jobColumns()](const Value::Sink &write) {
        return index.forEachRun(scope, [&](const ExplainedRun &run) {
            const Value::Stream jobs = [&](const Value::Sink &writeJob) {
                for (const Execution &job : run.executions)
                    writeJob(membersOf(ofJobs, JobRef{&run, &job}));
                return Done();
            };
            write(membersOf(ofRuns, RunListItem::of(run))
                  + Members{{"missing", missingParts(run)},
                            {"test_reports", testReportsOf(run)},
                            {"critical_path", criticalPathOf(run)},
                            {"jobs", jobs}});
        });
    };
}

Value::Stream jobCsvRows(Index &index, const ScopePtr &scope)
{
    return [&index, scope, ofRuns = runColumns(), ofJobs = jobColumns()](const Value::Sink &write) {
        return index.forEachRun(scope, [&](const ExplainedRun &run) {
            const Value::Items ofRun = csvRow(ofRuns, RunListItem{run.run});
            for (const Execution &job : run.executions)
                write(csvRow(ofJobs, JobRef{&run, &job}, ofRun));
        });
    };
}

QByteArrayList jobCsvNames()
{
    return csvNames(runColumns()) + csvNames(jobColumns());
}

} // namespace runboard
