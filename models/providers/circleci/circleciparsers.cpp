#include "models/providers/circleci/circleciparsers.h"

#include "models/domain/base/text.h"
#include "models/providers/rest/restprovider.h"

#include <QRegularExpression>

namespace runboard::circleci {
namespace {

/// What all runs of a pipeline have in common.
Run runOfPipeline(const Json &pipeline)
{
    static const QRegularExpression forkBranch(uR"(^pull/(\d+))"_s);
    const Json vcs = pipeline["vcs"];
    const Json git = pipeline["trigger_parameters"]["git"];
    const auto either = [](const Json &first, const Json &second) {
        return first.text().isEmpty() ? second.text() : first.text();
    };
    Run run{.number = pipeline["number"].integer().value_or(0),
            .title = vcs["commit"]["subject"].text(),
            .event = pipeline["trigger"]["type"].text(),
            .branch = vcs["tag"].text().isEmpty() ? either(vcs["branch"], git["branch"]) : vcs["tag"].text(),
            .commit = either(vcs["revision"], git["checkout_sha"]),
            .actor = pipeline["trigger"]["actor"]["login"].text(),
            .created = pipeline["created_at"].time().value_or(Time()),
            .handle = pipeline["id"].text()};
    const QRegularExpressionMatch fork = forkBranch.match(run.branch);
    if (const qint64 number = (fork.hasMatch() ? fork.captured(1) : vcs["review_id"].id()).toLongLong(); number > 0)
        run.pullRequest = number;
    if (fork.hasMatch())
        run.event = u"pull_request"_s;
    run.trigger = triggerOf(run.event);
    return run;
}

} // namespace

Outcome outcomeOf(const QString &rawStatus)
{
    static const QHash<QString, Outcome> outcomes{
        {u"success"_s, Outcome::Passed},
        {u"fixed"_s, Outcome::Passed},
        {u"failed"_s, Outcome::Failed},
        {u"error"_s, Outcome::Failed},
        {u"errored"_s, Outcome::Failed},
        {u"infrastructure_fail"_s, Outcome::Failed},
        {u"unauthorized"_s, Outcome::Failed},
        {u"no_tests"_s, Outcome::Failed},
        {u"terminated-unknown"_s, Outcome::Failed},
        {u"timedout"_s, Outcome::TimedOut},
        {u"canceled"_s, Outcome::Cancelled},
        {u"not_run"_s, Outcome::Skipped},
        {u"retried"_s, Outcome::Skipped},
        {u"running"_s, Outcome::Running},
        {u"failing"_s, Outcome::Running},
        {u"queued"_s, Outcome::Queued},
        {u"not_running"_s, Outcome::Queued},
        {u"blocked"_s, Outcome::Queued},
        {u"blocked:for good"_s, Outcome::Skipped},
        {u"on_hold"_s, Outcome::Waiting},
    };
    return outcomes.value(rawStatus, Outcome::Unknown);
}

Trigger triggerOf(const QString &event)
{
    if (event == u"pull_request")
        return Trigger::PullRequest;
    if (event.contains(u"schedule"))
        return Trigger::Schedule;
    // The type is free text, and what is not known comes from the code host.
    return event == u"api" || event == u"explicit" ? Trigger::Manual : Trigger::Push;
}

QString slugOf(const QString &written)
{
    const QString host = written.section(u'/', 0, 0).toLower();
    return (host == u"github" ? u"gh"_s : host == u"bitbucket" ? u"bb"_s : host) + u'/' + written.section(u'/', 1);
}

bool standsForSlug(const QString &name)
{
    return name.count(u'/') == 1 && (name.startsWith(u"workflow/") || name.startsWith(u"pipeline/"));
}

std::vector<std::vector<Json>> byName(std::vector<Json> workflows)
{
    std::ranges::stable_sort(workflows, {}, [](const Json &workflow) { return workflow["created_at"].time(); });
    std::map<QString, std::vector<Json>> named;
    for (const Json &workflow : workflows) {
        if (!workflow["id"].text().isEmpty())
            named[workflow["name"].text()].push_back(workflow);
    }
    std::vector<std::vector<Json>> groups;
    groups.reserve(named.size());
    for (auto &[name, attempts] : named)
        groups.push_back(std::move(attempts));
    return groups;
}

std::vector<Run> runsOf(const Json &pipeline, const std::vector<Json> &workflows, const QString &pages)
{
    const Run shared = runOfPipeline(pipeline);
    const QString page = pages + u'/' + QString::number(shared.number);
    std::vector<Run> runs;
    for (const std::vector<Json> &attempts : byName(workflows)) {
        const Json &last = attempts.back();
        const QString status = last["status"].text();
        Run &run = runs.emplace_back(shared);
        run.id = {attempts.front()["id"].text()};
        run.attempt = int(attempts.size());
        run.workflowId = run.workflow = last["name"].text();
        run.status = {status, outcomeOf(status)};
        run.started = last["created_at"].time();
        run.updated = last["stopped_at"].time().value_or(run.started.value_or(run.created));
        // An approval changes no time, and must not be taken for a reply that lags.
        if (run.status.outcome == Outcome::Waiting)
            run.updated -= 1s;
        run.live =
            isUnderway(run.status.outcome) || (run.status.outcome == Outcome::Unknown && !last["stopped_at"].time());
        run.url = page + u"/workflows/"_s + last["id"].text();
    }
    // It may come after a setup workflow that passed.
    if (pipeline["state"].text() == u"errored") {
        Run &run = runs.emplace_back(shared);
        run.id = {run.handle};
        run.workflowId = run.workflow = u"Configuration"_s;
        run.status = {u"errored"_s, Outcome::Failed};
        for (const Json &error : pipeline["errors"].items())
            run.title = firstLine(error["message"].text());
        run.updated = run.created;
        run.url = page;
    }
    return runs;
}

JobId idOf(const Json &job, int attempt)
{
    return idFromText(job["id"].text() + QString::number(attempt));
}

std::optional<Job> parseJob(const Json &body, int attempt, const QString &workflowPage)
{
    if (body["id"].text().isEmpty())
        return std::nullopt;
    const QString number = body["job_number"].id();
    return Job{.id = idOf(body, attempt),
               .attempt = attempt,
               .name = body["name"].text(),
               .status = {body["status"].text(), outcomeOf(body["status"].text())},
               .started = body["started_at"].time(),
               .completed = body["stopped_at"].time(),
               .hadRunner = !number.isEmpty() && body["started_at"].time(),
               .url = number.isEmpty() ? workflowPage : workflowPage + u"/jobs/"_s + number};
}

QString numberOf(const Job &job)
{
    return job.url.section(u'/', -2, -2) == u"jobs" ? job.url.section(u'/', -1) : QString();
}

std::optional<Time> queuedAt(const Json &details)
{
    // The first is when it began to wait for the plan's concurrency, the second for a machine.
    const std::optional<Time> first = details["usage_queued_at"].time();
    return first ? first : details["queued_at"].time();
}

Remarks remarksOf(const Json &details)
{
    Remarks remarks;
    if (details["timedout"].isTrue())
        remarks.stop.raw = u"timedout"_s;
    else if (const QString login = details["canceler"]["login"].text(); !login.isEmpty())
        remarks.stop = {.raw = u"canceler"_s, .by = login};
    if (details["infrastructure_fail"].isTrue())
        remarks.annotations.append({Annotation::Level::Failure, u"infrastructure_fail"_s});
    for (const Json &notice : details["messages"].items()) {
        const bool isError = notice["type"].text() == u"error";
        remarks.annotations.append(
            {isError ? Annotation::Level::Failure : Annotation::Level::Warning, notice["message"].text()});
    }
    return remarks;
}

QByteArray textOfOutput(const QByteArray &output)
{
    QByteArray text;
    for (const Json &piece : Json::parse(output).value_or(Json()).items())
        text += piece["message"].text().toUtf8();
    return text;
}

TestCase parseTest(const Json &body)
{
    static const QHash<QString, TestCase::State> states{{u"failure"_s, TestCase::State::Failed},
                                                        {u"error"_s, TestCase::State::Error},
                                                        {u"success"_s, TestCase::State::Passed}};
    return {testName(body["classname"].text(), body["name"].text()),
            states.value(body["result"].text(), TestCase::State::Skipped), body["message"].text(),
            millisecondsOf(body["run_time"].number())};
}

} // namespace runboard::circleci
