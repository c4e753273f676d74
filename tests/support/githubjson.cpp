#include "tests/support/githubjson.h"

#include "models/analysis/messages/message.h"
#include "models/domain/base/text.h"

namespace runboard::test::wire {
namespace {

Value moment(std::optional<Time> time)
{
    return time ? text(isoText(*time)) : Value();
}

Value withState(Value object, const Status &status)
{
    const bool isOpen = isUnderway(status.outcome) || status.raw == u"waiting";
    object.update(
        {{"status", isOpen ? text(status.raw) : "completed"}, {"conclusion", isOpen ? Value() : text(status.raw)}});
    return object;
}

Value pathOf(const Annotation &annotation)
{
    return annotation.path.isEmpty() ? ".github" : text(annotation.path);
}

} // namespace

Value text(const QString &text)
{
    return text.isEmpty() ? Value() : Value(text.toStdString());
}

Value run(const Run &run)
{
    const qint64 id = run.id.value.toLongLong();
    return withState(
        {
            {"id", id},
            {"run_number", run.number},
            {"run_attempt", run.attempt},
            {"workflow_id", run.workflowId.toInt()},
            {"name", text(run.workflow)},
            {"path", text(run.workflowPath)},
            {"display_title", text(run.title)},
            {"event", text(run.event)},
            {"head_branch", text(run.branch)},
            {"actor", {{"login", text(run.actor)}}},
            {"head_sha", text(run.commit)},
            {"repository", {{"id", repositoryId}}},
            {"head_repository", {{"id", repositoryId + !run.fork.isEmpty()}, {"full_name", text(run.fork)}}},
            {"created_at", moment(run.created)},
            {"run_started_at", moment(run.started)},
            {"updated_at", moment(run.updated)},
            {"html_url", "https://git.example/acme/app/actions/runs/" + std::to_string(id)},
            {"jobs_url", "https://git.example/api/v3/repos/acme/app/actions/runs/" + std::to_string(id) + "/jobs"},
            {"check_suite_id", id},
            {"check_suite_node_id", std::to_string(id)},
        },
        run.status);
}

Value job(const Job &job)
{
    Value steps = Value::array();
    const std::vector<Step> usual{{1, u"Build"_s, job.status, job.started, job.completed}};
    for (const Step &step : job.steps.empty() && job.hadRunner ? usual : job.steps)
        steps.push_back(withState({{"number", step.number},
                                   {"name", text(step.name)},
                                   {"started_at", moment(step.started)},
                                   {"completed_at", moment(step.completed)}},
                                  step.status));
    return withState(
        {
            {"id", qint64(job.id)},
            {"run_attempt", job.attempt},
            {"name", text(job.name)},
            {"created_at", moment(job.created)},
            {"started_at", moment(job.started)},
            {"completed_at", moment(job.completed)},
            {"labels", Value::array({text(job.labels)})},
            {"runner_name",
             job.hadRunner ? Value(job.runner.isEmpty() ? "GitHub Actions 1" : job.runner.toStdString()) : Value()},
            {"steps", steps},
        },
        job.status);
}

Value restAnnotation(const Annotation &annotation)
{
    return {{"annotation_level", text(levelKey(annotation.level))},
            {"message", text(annotation.message)},
            {"path", pathOf(annotation)},
            {"start_line", annotation.line.value_or(1)}};
}

Value checkRunNode(const Job &job)
{
    Value nodes = Value::array();
    for (const Annotation &annotation : *job.annotations) {
        nodes.push_back({{"annotationLevel", text(levelKey(annotation.level).toUpper())},
                         {"message", text(annotation.message)},
                         {"path", pathOf(annotation)},
                         {"location", {{"start", {{"line", annotation.line.value_or(1)}}}}}});
    }
    return {{"databaseId", qint64(job.id)}, {"annotations", {{"totalCount", nodes.size()}, {"nodes", nodes}}}};
}

} // namespace runboard::test::wire
