#include "models/providers/gitlab/gitlabparsers.h"

#include "models/domain/base/text.h"
#include "models/formats/unifieddiff.h"

#include <QRegularExpression>
#include <QSet>

namespace runboard::gitlab {
namespace {

/// Newer runners put a time and a stream before each line, and then "+" if it continues that stream's last line.
QString withoutStamps(const QString &trace)
{
    static const QRegularExpression stamp(uR"(\n?^\d{4}-\d\d-\d\dT[\d:.]+Z ([0-9a-f]{2}[OE])([ +]))"_s,
                                          QRegularExpression::MultilineOption);
    QString text;
    QString stream;
    qsizetype copied = 0;
    for (const QRegularExpressionMatch &match : stamp.globalMatch(trace)) {
        text += QStringView(trace).sliced(copied, match.capturedStart() - copied);
        const bool continues = match.capturedView(2) == u"+" && match.capturedView(1) == stream;
        if (!continues && match.capturedView().startsWith(u'\n'))
            text += u'\n';
        stream = match.captured(1);
        copied = match.capturedEnd();
    }
    return text.append(QStringView(trace).sliced(copied));
}

} // namespace

Outcome outcomeOf(const QString &rawStatus)
{
    static const QHash<QString, Outcome> outcomes{
        {u"success"_s, Outcome::Passed},         {u"failed"_s, Outcome::Failed},
        {u"canceled"_s, Outcome::Cancelled},     {u"canceling"_s, Outcome::Running},
        {u"skipped"_s, Outcome::Skipped},        {u"running"_s, Outcome::Running},
        {u"created"_s, Outcome::Queued},         {u"waiting_for_resource"_s, Outcome::Queued},
        {u"preparing"_s, Outcome::Queued},       {u"waiting_for_callback"_s, Outcome::Queued},
        {u"pending"_s, Outcome::Queued},         {u"manual"_s, Outcome::Waiting},
        {u"scheduled"_s, Outcome::Waiting},      {u"blocked"_s, Outcome::Waiting},
        {u"failed:allowed"_s, Outcome::Allowed}, {u"manual:allowed"_s, Outcome::Skipped},
    };
    const QString reason = rawStatus.section(u':', 1);
    if (reason.contains(u"timeout") && !reason.startsWith(u"stuck"))
        return Outcome::TimedOut;
    return outcomes.value(rawStatus, outcomes.value(rawStatus.section(u':', 0, 0), Outcome::Unknown));
}

Trigger triggerOf(const QString &source)
{
    static const QHash<QString, Trigger> triggers{
        // Servers before 14.3 list no source.
        {QString(), Trigger::Push},
        {u"unknown"_s, Trigger::Push},
        {u"push"_s, Trigger::Push},
        {u"schedule"_s, Trigger::Schedule},
        {u"web"_s, Trigger::Manual},
        {u"api"_s, Trigger::Manual},
        {u"trigger"_s, Trigger::Manual},
        // Started by another project's pipeline.
        {u"pipeline"_s, Trigger::Manual},
        {u"chat"_s, Trigger::Manual},
        {u"merge_request_event"_s, Trigger::PullRequest},
        {u"external_pull_request_event"_s, Trigger::PullRequest},
    };
    return triggers.value(source, Trigger::Other);
}

std::optional<Run> parsePipeline(const Json &body)
{
    static const QRegularExpression mergeRef(uR"(^refs/(merge-requests/(\d+))/)"_s);
    const std::optional<Time> created = body["created_at"].time();
    if (!body["id"].integer() || !created)
        return std::nullopt;
    const QString status = body["status"].text();
    Run run{.id = {body["id"].id()},
            .number = body["iid"].integer().value_or(*body["id"].integer()),
            .attempt = 0,
            .title = body["name"].text(),
            .event = body["source"].text(),
            .trigger = triggerOf(body["source"].text()),
            .status = {status, outcomeOf(status)},
            .live = isUnderway(outcomeOf(status)) || status == u"scheduled",
            .branch = body["ref"].text(),
            .commit = body["sha"].text(),
            .actor = body["user"]["username"].text(),
            .created = *created,
            .updated = body["updated_at"].time().value_or(*created),
            .url = body["web_url"].text()};
    // Scheduled pipelines mostly have jobs of their own, and would break the story of the others.
    const bool isScheduled = run.trigger == Trigger::Schedule;
    run.workflowId = isScheduled ? u"scheduled"_s : u"pipeline"_s;
    run.workflow = isScheduled ? u"Scheduled pipeline"_s : u"Pipeline"_s;
    if (const QRegularExpressionMatch match = mergeRef.match(run.branch); match.hasMatch()) {
        run.pullRequest = match.captured(2).toLongLong();
        run.branch = match.captured(1);
    }
    return run;
}

std::optional<Job> parseJob(const Json &body)
{
    if (!body["id"].integer())
        return std::nullopt;
    QString status = body["status"].text();
    if (body["allow_failure"].isTrue() && (status == u"failed" || status == u"manual"))
        status += u":allowed"_s;
    else if (const QString reason = body["failure_reason"].text(); status == u"failed" && !reason.isEmpty())
        status += u':' + reason;
    return Job{.id = JobId(*body["id"].integer()),
               .name = body["name"].text(),
               .status = {status, outcomeOf(status)},
               .created = body["created_at"].time(),
               .started = body["started_at"].time(),
               .completed = body["finished_at"].time(),
               .hadRunner = body["started_at"].time().has_value(),
               .labels = body["tag_list"].texts().join(u", "),
               .runner = body["runner"]["description"].text(),
               .url = body["web_url"].text(),
               .stage = body["stage"].text()};
}

std::vector<Job> withAttempts(std::vector<Job> jobs)
{
    std::ranges::sort(jobs, {}, &Job::id);
    QHash<QString, int> lastAttempts;
    std::optional<Time> begun;
    int attempt = 1;
    for (Job &job : jobs) {
        const int before = lastAttempts.value(job.name);
        const bool sharesMoment = begun && job.created && *job.created - *begun <= 10s;
        if (before > 0 && (before == attempt || !sharesMoment)) {
            ++attempt;
            begun = job.created;
        }
        job.attempt = lastAttempts[job.name] = attempt;
    }
    return jobs;
}

bool explainStatus(const std::vector<Job> &jobs, Outcome ofPipeline)
{
    std::map<QString, const Job *> latest;
    for (const Job &job : jobs) {
        if (const Job *&known = latest[job.name]; !known || known->id < job.id)
            known = &job;
    }
    return std::ranges::any_of(latest, [&](const auto &entry) {
        const Outcome outcome = entry.second->status.outcome;
        return isFailure(ofPipeline) ? isFailure(outcome) : outcome == ofPipeline;
    });
}

Remarks remarksOf(const Job &job)
{
    const QString reason = job.status.raw.section(u':', 1);
    if (reason.isEmpty() || reason == u"script_failure" || reason == u"allowed")
        return {};
    return {{{Annotation::Level::Failure, reason}}, {reason}};
}

std::optional<Artifact> parseArchive(const Json &job)
{
    for (const Json &file : job["artifacts"].items()) {
        if (file["file_type"].text() != u"archive")
            continue;
        // The word makes it one of those that are searched for a coverage report.
        const QString name = job["name"].text() + (job["coverage"].number() ? u" with coverage"_s : QString());
        return Artifact{job["id"].id(),
                        name,
                        file["size"].integer().value_or(0),
                        false,
                        job["artifacts_expire_at"].time(),
                        {},
                        {},
                        JobId(job["id"].integer().value_or(0))};
    }
    return std::nullopt;
}

std::vector<TestReport> parseTestReport(const Json &body)
{
    static const QHash<QString, TestCase::State> states{{u"failed"_s, TestCase::State::Failed},
                                                        {u"error"_s, TestCase::State::Error},
                                                        {u"success"_s, TestCase::State::Passed}};
    std::vector<TestReport> reports;
    for (const Json &suite : body["test_suites"].items()) {
        TestReport &report = reports.emplace_back(
            TestReport{.origin = {.name = suite["name"].text()}, .problem = suite["suite_error"].text()});
        for (const Json &test : suite["test_cases"].items())
            report.tests.push_back({testName(test["classname"].text(), test["name"].text()),
                                    states.value(test["status"].text(), TestCase::State::Skipped),
                                    test["system_output"].text(), millisecondsOf(test["execution_time"].number())});
    }
    return reports;
}

std::optional<Percent> coverageOf(const Json &pipeline)
{
    return percentFromText(pipeline["coverage"].text());
}

std::optional<PullRequest> parseMergeRequest(const Json &body)
{
    const std::optional<Time> created = body["created_at"].time();
    if (!body["iid"].integer() || !created)
        return std::nullopt;
    const QString state = body["state"].text();
    const QString hindrance = body["detailed_merge_status"].text();
    const bool isFork = body["source_project_id"].integer() != body["target_project_id"].integer();
    return PullRequest{
        .number = *body["iid"].integer(),
        .title = body["title"].text(),
        .author = body["author"]["username"].text(),
        .url = body["web_url"].text(),
        .labels = body["labels"].texts(),
        .state = state == u"merged" ? PullRequest::State::Merged
            : state == u"closed"    ? PullRequest::State::Closed
                                    : PullRequest::State::Open,
        .draft = body["draft"].isTrue() || body["work_in_progress"].isTrue(),
        .branch = body["source_branch"].text(),
        .fork = isFork ? body["author"]["username"].text() + u"/fork"_s : QString(),
        .head = body["sha"].text(),
        .baseBranch = body["target_branch"].text(),
        .mergeCommit = body["merge_commit_sha"].text(),
        .created = *created,
        .updated = body["updated_at"].time().value_or(*created),
        .closed = std::max(body["merged_at"].time(), body["closed_at"].time()),
        .inspection = {.commit = body["sha"].text(),
                       .review = hindrance == u"not_approved"  ? Inspection::Review::Required
                           : hindrance == u"requested_changes" ? Inspection::Review::ChangesRequested
                                                               : Inspection::Review::None,
                       .conflicts = body["has_conflicts"].isTrue()},
    };
}

std::optional<Deployment> parseDeployment(const Json &body)
{
    const std::optional<Time> created = body["created_at"].time();
    if (!body["id"].integer() || !created)
        return std::nullopt;
    return Deployment{.id = body["id"].id(),
                      .environment = body["environment"]["name"].text(),
                      .commit = body["sha"].text(),
                      .ref = body["ref"].text(),
                      .creator = body["user"]["username"].text(),
                      .created = *created,
                      .updated = body["updated_at"].time().value_or(*created),
                      .status = Status{body["status"].text(), outcomeOf(body["status"].text())},
                      .url = body["environment"]["external_url"].text()};
}

Diff parseComparison(const Json &body)
{
    Diff diff{.isCut = body["compare_timeout"].isTrue()};
    for (const Json &file : body["diffs"].items()) {
        Result<std::vector<DiffLine>> lines = parseHunks(file["diff"].text());
        diff.files.push_back({file["new_file"].isTrue() ? QString() : file["old_path"].text(),
                              file["deleted_file"].isTrue() ? QString() : file["new_path"].text(),
                              lines.value_or(std::vector<DiffLine>()),
                              !lines || file["too_large"].isTrue() || file["collapsed"].isTrue()});
    }
    return diff;
}

QByteArray withGroups(const QByteArray &trace)
{
    static const QRegularExpression start(uR"((\x1b\[0K)*section_start:\d+:[^\r\n]*\r\n?(\x1b\[0K)*)"_s);
    static const QRegularExpression end(uR"((\x1b\[0K)*section_end:\d+:[^\r\n]*\r\n?(\x1b\[0K)*)"_s);
    return withoutStamps(QString::fromUtf8(trace))
        .replace(start, u"##[group]"_s)
        .replace(end, u"##[endgroup]\n"_s)
        .toUtf8();
}

} // namespace runboard::gitlab
