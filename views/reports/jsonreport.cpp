#include "views/reports/jsonreport.h"

#include "models/wording/grouptext.h"
#include "models/wording/periodtext.h"
#include "models/wording/runtext.h"
#include "models/wording/scopetext.h"
#include "views/reports/codehostjson.h"
#include "views/reports/costreport.h"
#include "views/reports/errorreport.h"
#include "views/reports/findingjson.h"
#include "views/reports/jsonwriter.h"
#include "views/reports/testreport.h"

namespace runboard {
namespace {

using namespace reportjson;

JsonValue annotationJson(const MessagePtr &message)
{
    const Annotation &annotation = message->annotation;
    return {
        {"level", json(levelKey(annotation.level))},
        {"kind", json(kindKey(message->kind))},
        {"message", json(annotation.message)},
        {"title", json(annotation.title)},
        {"path", json(annotation.path)},
        {"line", json(annotation.line)},
        {"subjects", json(message->subjects)},
        {"from_log", annotation.fromLog},
    };
}

JsonValue jobJson(const ExplainedRun &run, const Execution &job)
{
    const auto position = run.layout->find(job.job.name);
    const std::vector<MessagePtr> said = job.errorsThenMessages();
    JsonValue cancellation;
    if (const auto &stop = job.cancellation)
        cancellation = {{"cause", json(causeKey(stop->cause))},
                        {"by", json(stop->by)},
                        {"inferred", stop->inferred},
                        {"failed_job", job.culprit ? json(run.find(*job.culprit)->job.name) : JsonValue()}};
    return {
        {"id", json(QString::number(qint64(job.job.id)))},
        {"name", json(job.job.name)},
        {"attempt", job.job.attempt},
        {"outcome", json(outcomeKey(job.outcome))},
        {"allowed", job.outcome == Outcome::Allowed},
        {"gate", job.outcome == Outcome::Gated},
        {"runner_s", json(job.runnerTime)},
        {"queue_s", json(job.queueTime)},
        {"runner", json(job.job.runner)},
        {"group", json(run.layout->groupOf(job.job.name))},
        {"matrix", position ? json(position->matrix->name) : JsonValue()},
        {"axes", leavesJson(run.layout->valuesOf(job.job.name))},
        {"cancellation", cancellation},
        {"error", job.error() && isFailure(job.outcome) ? json(job.error()->key) : JsonValue()},
        {"failed_tests", json(job.failedTests)},
        {"annotations", job.job.lacksAnnotations() && said.empty() ? JsonValue() : jsonArray(said, annotationJson)},
    };
}

JsonValue runJson(const ExplainedRun &explained)
{
    const Run &run = explained.run;
    return {
        {"id", json(run.id.value)},
        {"number", run.number},
        {"workflow", json(run.workflow)},
        {"title", json(run.title)},
        {"branch", json(run.branch)},
        {"fork", json(run.fork)},
        {"commit", json(run.commit)},
        {"pull_request", json(run.pullRequest)},
        {"event", json(run.event)},
        {"actor", json(run.actor)},
        {"created", json(run.created)},
        {"url", json(run.url)},
        {"outcome", json(outcomeKey(explained.outcome))},
        {"attempts", run.attempt},
        {"duration_s", json(explained.duration)},
        {"summary", json(summaryText(explained).text())},
        {"missing", json(missingParts(explained))},
        {"test_reports", runTestsJson(explained)},
        {"critical_path", criticalPathJson(explained)},
        {"jobs", jsonArray(explained.executions, [&](const Execution &job) { return jobJson(explained, job); })},
    };
}

JsonValue withSightings(JsonValue object, const Occurrences &seen)
{
    object.update({{"jobs", seen.jobCount},
                   {"runs", seen.runCount},
                   {"first_seen", json(seen.firstSeen)},
                   {"last_seen", json(seen.lastSeen)}});
    return object;
}

JsonValue groupJson(const AnnotationGroup &group)
{
    const Message &example = group.example;
    return withSightings(
        {
            {"kind", json(kindKey(example.kind))},
            {"level", json(levelKey(example.annotation.level))},
            {"message", json(example.annotation.message)},
            {"summary", json(groupText(group))},
            {"noise", example.noise},
            {"count", group.count},
        },
        group.seen);
}

JsonValue cancellationJson(const CancellationGroup &group)
{
    const Stoppage &total = group.total;
    return {
        {"cause", json(causeKey(total.cause))}, {"jobs", total.jobs},     {"runner_s", json(total.timeLost)},
        {"inferred", total.inferred},           {"runs", group.runCount}, {"by", json(group.rankedCulprits())},
    };
}

JsonValue deprecationJson(const Deprecation &item)
{
    return withSightings(
        {{"subject", json(item.subject)},
         {"deadline",
          item.facts.monthOnly ? json(item.facts.deadline->toString(u"yyyy-MM")) : json(item.facts.deadline)},
         {"fix", json(fixText(item))},
         {"replacement", json(item.facts.replacement)},
         {"file", item.mentions.empty() ? JsonValue() : json(item.mentions.front().path)},
         {"line", item.mentions.empty() ? JsonValue() : json(item.mentions.front().line)},
         {"workflows", json(item.workflows)}},
        item.seen);
}

JsonValue periodJson(const Figures &totals)
{
    return {{"runs", totals.count()},
            {"passed", totals.results().passed},
            {"decided", totals.results().decided},
            {"median_s", json(totals.durations.median())},
            {"runner_s", json(totals.runnerTime)},
            {"lost_s", json(totals.totalTimeLost())}};
}

JsonValue periodComparisonJson(const PeriodComparison &comparison)
{
    return {{"text", json(periodSummary(comparison).text().trimmed())},
            {"current", periodJson(comparison.current)},
            {"earlier", periodJson(comparison.earlier)},
            {"workflows", jsonArray(comparison.speeds, [](const SpeedComparison &speed) {
                 return JsonValue{{"workflow", json(speed.workflow)},
                                  {"median_s", json(speed.current)},
                                  {"earlier_median_s", json(speed.earlier)}};
             })}};
}

JsonValue unjudgedJson(const std::pair<QString, QString> &failing)
{
    return {{"workflow", json(failing.first)}, {"event", json(failing.second)}};
}

Done writeProject(JsonWriter &writer, Index &index, const ProjectReport &report)
{
    const Scope &scope = *report.scope;
    const Project &project = scope.project();
    const auto writeAll = [&](const char *key, const auto &items, const auto &convert) {
        writer.beginArray(key);
        for (const auto &item : items)
            writer.write(convert(item));
        writer.end();
    };
    writer.beginObject();
    writer.writeMembers({
        {"name", json(project.name)},
        {"provider", json(project.provider)},
        {"archived", project.archived},
        {"url", json(project.url.toString())},
        {"default_branch", json(project.defaultBranch)},
        {"synced", json(project.marks.syncedAt)},
        {"notes", json(allNotes(scope))},
        {"outcome", json(outcomeKey(scope.state.health(scope.now).outcome()))},
        {"unjudged", jsonArray(scope.state.unjudged(), unjudgedJson)},
    });
    writer.beginArray("runs");
    if (const Done written =
            index.forEachRun(report.scope, [&](const ExplainedRun &run) { writer.write(runJson(run)); });
        !written)
        return written;
    writer.end();
    writeErrorsJson(writer, report.errors);
    writeTestsJson(writer, report.tests, report.slowTests);
    writer.write(costJson(report.cost), "cost");
    writeAll("annotation_groups", report.annotations, groupJson);
    writeAll("cancellations", report.cancellations, cancellationJson);
    writeAll(
        "deprecations",
        std::span(report.deprecations).first(size_t(std::ranges::count(report.deprecations, true, &Deprecation::open))),
        deprecationJson);
    writeAll("findings", report.findings, findingJson);
    writer.write(report.comparison ? periodComparisonJson(*report.comparison) : JsonValue(), "comparison");

    writer.beginArray("pull_requests");
    if (const Done written =
            index.forEachPull(report.scope, [&](const PullSummary &pull) { writer.write(pullJson(pull)); });
        !written)
        return written;
    writer.end();
    writer.beginArray("deployments");
    for (const Environment &environment : report.environments) {
        for (const Deployed &deployed : environment.history)
            writer.write(deploymentJson(deployed));
    }
    writer.end();
    writeAll("branch_checks", report.tip.checks, [](const Check &check) { return checkJson({check}); });
    writeAll("coverage_trend", report.coverage.points, pointJson);
    writer.end();
    return {};
}

} // namespace

Done writeJsonReport(Index &index, const std::vector<ScopePtr> &scopes, const Output &output)
{
    JsonWriter writer(output);
    writer.beginObject();
    writer.write(1, "format");
    writer.beginArray("projects");
    for (const ScopePtr &scope : scopes) {
        if (const Done written = index.report(scope).and_then(
                [&](const ProjectReport &report) { return writeProject(writer, index, report); });
            !written)
            return written;
    }
    writer.end();
    writer.end();
    return {};
}

} // namespace runboard
