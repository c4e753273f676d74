#include "views/reports/jsonreport.h"

#include "models/analysis/runsummary.h"
#include "models/domain/text.h"
#include "views/reports/forgejson.h"

namespace runboard {
namespace {

using namespace reportjson;

JsonValue leavesJson(const Leaves &values)
{
    JsonValue object = JsonValue::object();
    for (const auto &[axis, value] : values)
        object[axis.toStdString()] = value.toStdString();
    return object;
}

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
        {"group", json(run.layout->groupOf(job.job.name))},
        {"matrix", position ? json(position->matrix->name) : JsonValue()},
        {"axes", leavesJson(run.layout->valuesOf(job.job.name))},
        {"cancellation", cancellation},
        {"annotations",
         job.job.lacksAnnotations() && job.messages.empty() ? JsonValue() : jsonArray(job.messages, annotationJson)},
    };
}

JsonValue runJson(const RunPtr &explained)
{
    const Run &run = explained->run;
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
        {"outcome", json(outcomeKey(explained->outcome))},
        {"attempts", run.attempt},
        {"duration_s", json(explained->duration)},
        {"summary", json(explained->summary.text())},
        {"missing", json(missingParts(*explained))},
        {"jobs", jsonArray(explained->executions, [&](const Execution &job) { return jobJson(*explained, job); })},
    };
}

JsonValue withSightings(JsonValue object, const Occurrences &seen)
{
    object.update({{"jobs", seen.jobCount()},
                   {"runs", seen.runCount()},
                   {"first_seen", json(seen.firstSeen())},
                   {"last_seen", json(seen.lastSeen())}});
    return object;
}

JsonValue groupJson(const AnnotationGroup &group)
{
    const Message &example = *group.example;
    return withSightings(
        {
            {"kind", json(kindKey(example.kind))},
            {"level", json(levelKey(example.annotation.level))},
            {"message", json(example.annotation.message)},
            {"summary", json(group.text)},
            {"noise", example.noise},
            {"count", group.count},
        },
        group.seen);
}

JsonValue cancellationJson(const CancellationGroup &group)
{
    const Stoppage &total = group.total;
    return {
        {"cause", json(causeKey(total.cause))}, {"jobs", total.jobs},        {"runner_s", json(total.timeLost)},
        {"inferred", total.inferred},           {"runs", group.runs.size()}, {"by", json(total.by)},
    };
}

JsonValue deprecationJson(const Deprecation &item)
{
    return withSightings(
        {{"subject", json(item.subject)},
         {"deadline", item.monthOnly ? json(item.deadline->toString(u"yyyy-MM")) : json(item.deadline)},
         {"fix", json(item.fix)},
         {"replacement", json(item.replacement)},
         {"file", item.mentions.empty() ? JsonValue() : json(item.mentions.front().path)},
         {"line", item.mentions.empty() ? JsonValue() : json(item.mentions.front().line)},
         {"workflows", json(item.workflows)}},
        item.seen);
}

JsonValue findingJson(const Finding &finding)
{
    return {
        {"kind", json(findingKindKey(finding.kind))},
        {"key", json(finding.key)},
        {"text", json(finding.text + u". "_s + finding.detail)},
        {"workflow", json(finding.workflow)},
        {"jobs", json(finding.jobs)},
        {"axes", leavesJson(finding.causes.value(0))},
        {"causes", jsonArray(finding.causes, leavesJson)},
        {"first_bad", json(finding.firstBad)},
        {"last_good", json(finding.lastGood)},
        {"count", finding.count},
        {"muted", finding.muted},
    };
}

JsonValue periodJson(const PeriodTotals &totals)
{
    return {{"runs", totals.runs},
            {"passed", totals.results.passed},
            {"decided", totals.results.decided},
            {"median_s", json(totals.median)},
            {"runner_s", json(totals.runnerTime)},
            {"lost_s", json(totals.timeLost)}};
}

JsonValue periodComparisonJson(const PeriodComparison &comparison)
{
    return {{"text", json(comparison.summary().text().trimmed())},
            {"current", periodJson(comparison.current)},
            {"earlier", periodJson(comparison.earlier)}};
}

JsonValue unjudgedJson(const std::pair<QString, QString> &failing)
{
    return {{"workflow", json(failing.first)}, {"event", json(failing.second)}};
}

JsonValue projectJson(const BoardPtr &board)
{
    const Project &project = board->project();
    JsonValue value{
        {"name", json(project.name)},
        {"provider", json(project.provider)},
        {"archived", project.archived},
        {"url", json(project.url.toString())},
        {"default_branch", json(project.defaultBranch)},
        {"synced", json(project.marks.syncedAt)},
        {"notes", json(board->notes())},
        {"outcome", json(outcomeKey(board->state.outcome(board->now)))},
        {"unjudged", jsonArray(board->state.unjudged, unjudgedJson)},
        {"runs", jsonArray(board->runs, runJson)},
        {"annotation_groups", jsonArray(board->annotations, groupJson)},
        {"cancellations", jsonArray(board->cancellations, cancellationJson)},
        {"deprecations", jsonArray(board->deprecations, deprecationJson)},
        {"findings", jsonArray(board->findings, findingJson)},
        {"comparison", board->comparison ? periodComparisonJson(*board->comparison) : JsonValue()},
    };
    value.update(forgeJson(board->forge));
    return value;
}

} // namespace

QByteArray jsonReport(std::span<const BoardPtr> boards)
{
    return jsonBytes({{"format", 1}, {"projects", jsonArray(boards, projectJson)}});
}

} // namespace runboard
