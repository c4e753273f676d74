#include "views/reports/jsonreport.h"

#include "models/analysis/runsummary.h"
#include "models/domain/text.h"

#include <nlohmann/json.hpp>

namespace runboard {
namespace {

using JsonValue = nlohmann::ordered_json;

JsonValue json(const QString &text)
{
    return text.isEmpty() ? JsonValue() : JsonValue(text.toStdString());
}

JsonValue json(qint64 number)
{
    return number;
}

JsonValue json(Seconds duration)
{
    return duration.count();
}

JsonValue json(Time time)
{
    return json(isoText(time));
}

JsonValue json(QDate date)
{
    return json(date.toString(Qt::ISODate));
}

template <typename Value>
JsonValue json(const std::optional<Value> &value)
{
    return value ? json(*value) : JsonValue();
}

template <typename Items, typename Convert>
JsonValue jsonArray(const Items &items, Convert convert)
{
    JsonValue array = JsonValue::array();
    for (const auto &item : items)
        array.push_back(convert(item));
    return array;
}

JsonValue json(const QStringList &texts)
{
    return jsonArray(texts, [](const QString &text) { return json(text); });
}

JsonValue json(const Leaves &values)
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
        {"runner_s", json(job.runnerTime)},
        {"queue_s", json(job.queueTime)},
        {"group", json(run.layout->groupOf(job.job.name))},
        {"matrix", position ? json(position->matrix->name) : JsonValue()},
        {"axes", json(run.layout->valuesOf(job.job.name))},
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
        {"axes", json(finding.causes.value(0))},
        {"causes", jsonArray(finding.causes, [](const Leaves &values) { return json(values); })},
        {"first_bad", json(finding.firstBad)},
        {"last_good", json(finding.lastGood)},
        {"count", finding.count},
        {"muted", finding.muted},
    };
}

JsonValue projectJson(const BoardPtr &board)
{
    const Project &project = board->project();
    return {
        {"name", json(project.name)},
        {"provider", json(project.provider)},
        {"archived", project.archived},
        {"url", json(project.url.toString())},
        {"default_branch", json(project.defaultBranch)},
        {"synced", json(project.marks.syncedAt)},
        {"notes", json(board->notes())},
        {"runs", jsonArray(board->runs, runJson)},
        {"annotation_groups", jsonArray(board->annotations, groupJson)},
        {"cancellations", jsonArray(board->cancellations, cancellationJson)},
        {"deprecations", jsonArray(board->deprecations, deprecationJson)},
        {"findings", jsonArray(board->findings, findingJson)},
    };
}

} // namespace

QByteArray jsonReport(std::span<const BoardPtr> boards)
{
    const JsonValue report{{"format", 1}, {"projects", jsonArray(boards, projectJson)}};
    QByteArray bytes = QByteArray::fromStdString(report.dump(1)) + '\n';
    // JSON lets the C1 control characters stand, but a terminal would obey them.
    for (char16_t code = 0x7f; code <= 0x9f; ++code)
        bytes.replace(QString(QChar(code)).toUtf8(), "\\u00" + QByteArray::number(code, 16));
    return bytes;
}

} // namespace runboard
