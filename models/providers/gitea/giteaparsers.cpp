#include "models/providers/gitea/giteaparsers.h"

#include "models/providers/github/githubjson.h"

#include <QRegularExpression>
#include <QVersionNumber>

namespace runboard::gitea {
namespace {

/// Unset times read as 1970, or as the year 1.
std::optional<Time> ifSet(std::optional<Time> time)
{
    return time > Time() + 48h ? time : std::nullopt;
}

QVersionNumber numberIn(const QString &version)
{
    return QVersionNumber::fromString(version.startsWith(u'v') ? version.sliced(1) : version);
}

} // namespace

QString versionHint()
{
    return u"version"_s;
}

int releaseOf(const QString &version)
{
    const QVersionNumber number = numberIn(version);
    return number.majorVersion() == 1 ? number.minorVersion() : number.majorVersion();
}

bool isForgejoVersion(const QString &version)
{
    // It says "13.0.5+gitea-1.22.0", and Gitea went from 1.27 to 28.
    const QVersionNumber number = numberIn(version);
    return version.contains(u"+gitea-") || version.contains(u"forgejo", Qt::CaseInsensitive)
        || (number.segmentCount() == 3 && number.majorVersion() > 1 && number.majorVersion() < 28);
}

bool isForgejoRun(const Json &run)
{
    return run["index_in_repo"].integer() || run["prettyref"].isText();
}

std::optional<Time> timeOf(const Json &run)
{
    for (const char *key : {"created_at", "started_at", "completed_at"}) {
        if (const std::optional<Time> time = ifSet(run[key].time()))
            return time;
    }
    return systemTime();
}

std::optional<Run> parseRun(const Json &body)
{
    static const QRegularExpression pullRef(uR"(@refs/pull/(\d+)/)"_s);
    if (!body["id"].integer())
        return std::nullopt;
    const QString file = body["path"].text().section(u'@', 0, 0);
    const std::optional<Time> started = ifSet(body["started_at"].time());
    // Some versions list a scheduled run under the push that set its schedule.
    const bool isScheduled = body["event"].text() == u"push" && body["actor"]["login"].text() == u"gitea-actions";
    const QString event = isScheduled ? u"schedule"_s : body["event"].text();
    Run run{.id = {body["id"].id()},
            .number = body["run_number"].integer().value_or(0),
            .attempt = 0,
            .workflowId = file,
            .workflow = file,
            .workflowPath = u".gitea/workflows/"_s + file,
            .title = body["display_title"].text(),
            .event = event,
            .trigger = github::triggerOf(event),
            .status = github::statusOf(body),
            .live = body["status"].text() != u"completed",
            .branch = body["head_branch"].text(),
            .commit = body["head_sha"].text(),
            .actor = body["actor"]["login"].text(),
            .created = *timeOf(body),
            .started = started,
            .url = body["html_url"].text()};
    // A queued re-run has no times, and must not be taken for a reply that lags behind the attempt before it.
    const Time unstarted = run.live ? Time(std::chrono::floor<std::chrono::minutes>(systemTime())) : Time();
    run.updated = std::max(started, ifSet(body["completed_at"].time()))
                      .value_or(ifSet(body["updated_at"].time()).value_or(unstarted));
    if (const QRegularExpressionMatch match = pullRef.match(body["path"].text()); match.hasMatch())
        run.pullRequest = match.captured(1).toLongLong();
    // A pull request or a tag has none.
    if (run.branch.isEmpty())
        run.branch =
            run.pullRequest ? u"pull/%1"_s.arg(*run.pullRequest) : body["path"].text().section(u"@refs/tags/"_s, 1);
    return run;
}

std::vector<Run> datedInListOrder(std::vector<Run> runs)
{
    for (size_t index = 1; index < runs.size(); ++index) {
        if (const Run &above = runs[index - 1]; runs[index].number < above.number)
            runs[index].created = std::min(runs[index].created, above.created);
    }
    return runs;
}

std::optional<Job> parseJob(const Json &body)
{
    Result<Job> job = github::parseJob(body);
    if (!job)
        return std::nullopt;
    job->isReport = false;
    for (std::optional<Time> *time : {&job->created, &job->started, &job->completed})
        *time = ifSet(*time);
    job->hadRunner = job->started.has_value();
    // Some versions give every step the status of its job, which would blame the first.
    const bool repeatsItsJob = job->steps.size() > 1
        && std::ranges::all_of(job->steps, [](const Step &step) { return isFailure(step.status.outcome); });
    if (repeatsItsJob)
        job->steps.clear();
    for (Step &step : job->steps) {
        step.started = ifSet(step.started);
        step.completed = ifSet(step.completed);
    }
    return std::move(*job);
}

Job parseTask(const Json &body)
{
    const QString status = body["status"].text();
    return {.name = body["name"].text(),
            .status = {status, github::outcomeOf(status)},
            .started = ifSet(body["run_started_at"].time()),
            .completed = ifSet(body["updated_at"].time())};
}

} // namespace runboard::gitea
