#include "models/providers/jenkins/jenkinsparsers.h"

#include "models/domain/base/text.h"
#include "models/providers/rest/restprovider.h"

#include <QRegularExpression>

namespace runboard::jenkins {
namespace {

std::vector<Json> causesOf(const Json &build)
{
    std::vector<Json> causes;
    for (const Json &action : build["actions"].items())
        std::ranges::copy(action["causes"].items(), std::back_inserter(causes));
    return causes;
}

/// The Metrics plugin tells it.
std::optional<Seconds> queueTimeOf(const Json &build)
{
    for (const Json &action : build["actions"].items()) {
        if (const std::optional<qint64> millis = action["queuingDurationMillis"].integer(); millis >= 0)
            return Seconds(*millis / 1000);
    }
    return std::nullopt;
}

/// What a build has in common with the queue item that it comes from: its causes and its job.
Run runOfLine(const Json &buildOrItem, const Line &line, qint64 number)
{
    static const QRegularExpression pullBranch(uR"(^[PM]R-(\d+))"_s);
    Run run{.id = {line.fullName + u'/' + QString::number(number)},
            .number = number,
            .workflowId = line.workflow,
            .workflow = line.workflow.section(u'/', -1),
            .event = u"change"_s,
            .branch = line.branch,
            // Builds that checked nothing out must not pass for builds of one commit.
            .commit = u'#' + QString::number(number)};
    for (const Json &cause : causesOf(buildOrItem)) {
        const QString kind = cause["_class"].text();
        if (run.title.isEmpty())
            run.title = cause["shortDescription"].text();
        if (kind.contains(u"UserIdCause")) {
            run.event = u"user"_s;
            run.actor = cause["userId"].text();
        } else if (kind.contains(u"TimerTrigger")) {
            run.event = u"timer"_s;
        }
    }
    if (const QRegularExpressionMatch match = pullBranch.match(line.branch); match.hasMatch()) {
        run.pullRequest = match.captured(1).toLongLong();
        run.event = u"pull request"_s;
    }
    run.trigger = triggerOf(run.event);
    return run;
}

/// The first checkout's commit and branch.
std::pair<QString, QString> revisionOf(const Json &build)
{
    static const QRegularExpression remote(uR"(^(refs/heads/|(refs/)?remotes/[^/]+/|origin/))"_s);
    QString commit;
    QString branch;
    for (const Json &action : build["actions"].items()) {
        // This one is the branch's own, where the first checkout may be a shared library's.
        if (const QString own = action["revision"]["hash"].text() + action["revision"]["pullHash"].text();
            !own.isEmpty())
            return {own, {}};
        const Json built = action["lastBuiltRevision"];
        if (!commit.isEmpty() || !built.isObject())
            continue;
        commit = built["SHA1"].text();
        if (const std::vector<Json> branches = built["branch"].items(); !branches.empty())
            branch = branches.front()["name"].text().remove(remote);
    }
    return {commit, branch};
}

Status statusOfBuild(const Json &build)
{
    QString raw = build["result"].text();
    if (build["building"].isTrue() || build["inProgress"].isTrue() || raw.isEmpty())
        raw = u"IN_PROGRESS"_s;
    else if (const QString why = interruptionOf(build).raw; why == u"CancelledCause")
        raw += u":superseded"_s;
    else if (raw == u"ABORTED" && why == u"ExceededTimeout")
        raw += u":timeout"_s;
    return {raw, outcomeOf(raw)};
}

/// Below the server. The address that Jenkins gives may be one that only it can reach.
QString pathOfCell(const Json &cell, const Run &run)
{
    const QString segment =
        QUrl(cell["url"].text()).path(QUrl::FullyEncoded).section(u'/', -2, -2, QString::SectionSkipEmpty);
    return u"%1/%2/%3/"_s.arg(pathOf(run.id.value.section(u'/', 0, -2)), segment, QString::number(run.number));
}

void addLines(const Json &item, const QString &multibranch, std::vector<Line> &lines)
{
    if (item["jobs"].isArray()) {
        const bool isMultibranch = item["_class"].text().contains(u"MultiBranch");
        for (const Json &child : item["jobs"].items())
            addLines(child, isMultibranch ? item["fullName"].text() : QString(), lines);
        return;
    }
    const QString name = item["fullName"].text();
    // Only what builds has a colour.
    if (name.isEmpty() || (item["color"].text().isEmpty() && !item["lastBuild"].isObject()))
        return;
    lines.push_back({name, multibranch.isEmpty() ? name : multibranch,
                     multibranch.isEmpty() ? QString() : QUrl::fromPercentEncoding(name.section(u'/', -1).toUtf8()),
                     hasAction(item, u"PrimaryInstance"), !item["color"].text().startsWith(u"disabled"),
                     startOf(item["lastBuild"]), revisionOf(item["lastBuild"]).second,
                     isFailure(statusOfBuild(item["lastBuild"]).outcome), item["nextBuildNumber"].integer().value_or(0),
                     item["_class"]
                         .text()
                         .section(u'.', -1)
                         .replace(u"Project"_s, u"Build"_s)
                         .replace(u"WorkflowJob"_s, u"WorkflowRun"_s),
                     item["queueItem"]});
}

} // namespace

Outcome outcomeOf(const QString &rawStatus)
{
    static const QHash<QString, Outcome> outcomes{
        {u"SUCCESS"_s, Outcome::Passed},
        {u"FINISHED"_s, Outcome::Passed},
        {u"UNSTABLE"_s, Outcome::Unstable},
        {u"FAILURE"_s, Outcome::Failed},
        {u"FAILED"_s, Outcome::Failed},
        {u"ABORTED"_s, Outcome::Cancelled},
        {u"ABORTED:timeout"_s, Outcome::TimedOut},
        {u"NOT_BUILT"_s, Outcome::Skipped},
        {u"NOT_EXECUTED"_s, Outcome::Skipped},
        {u"SKIPPED"_s, Outcome::Skipped},
        {u"IN_PROGRESS"_s, Outcome::Running},
        {u"RUNNING"_s, Outcome::Running},
        {u"QUEUED"_s, Outcome::Queued},
        {u"PAUSED"_s, Outcome::Waiting},
        {u"PAUSED_PENDING_INPUT"_s, Outcome::Waiting},
    };
    return rawStatus.endsWith(u":superseded") ? Outcome::Cancelled : outcomes.value(rawStatus, Outcome::Unknown);
}

Trigger triggerOf(const QString &event)
{
    if (event == u"pull request")
        return Trigger::PullRequest;
    if (event == u"timer")
        return Trigger::Schedule;
    return event == u"user" ? Trigger::Manual : Trigger::Push;
}

std::optional<Time> timeOfMillis(std::optional<qint64> millis)
{
    constexpr qint64 year3000 = 32'503'680'000'000;
    return millis > 0 && millis < year3000 ? std::optional(timeFromEpoch(*millis / 1000)) : std::nullopt;
}

std::optional<Time> endOf(const Json &start, const Json &duration)
{
    const qint64 millis = std::clamp<qint64>(duration.integer().value_or(0), 0, std::numeric_limits<qint32>::max());
    return timeOfMillis(start.integer()) ? timeOfMillis(*start.integer() + millis) : std::nullopt;
}

QString cellOf(const Json &cell)
{
    const QStringList segments = segmentsOf(QUrl(cell["url"].text()));
    return segments.value(segments.size() - 2).replace(u',', u", "_s);
}

std::vector<Line> linesOf(const Json &item)
{
    std::vector<Line> lines;
    addLines(item, {}, lines);
    std::ranges::stable_sort(lines, std::greater(), &Line::lastBuilt);
    return lines;
}

QString pathOf(const QString &fullName)
{
    return u"/job/"_s + encodedPath(fullName).split(u'/').join(u"/job/");
}

std::optional<Time> startOf(const Json &build)
{
    return timeOfMillis(build["timestamp"].integer());
}

std::optional<Run> parseBuild(const Json &build, const Line &line)
{
    const std::optional<Time> started = startOf(build);
    if (!build["number"].integer() || !started)
        return std::nullopt;
    Run run = runOfLine(build, line, *build["number"].integer());
    const auto [commit, branch] = revisionOf(build);
    if (!commit.isEmpty())
        run.commit = commit;
    if (run.branch.isEmpty())
        run.branch = branch;
    run.status = statusOfBuild(build);
    run.live = isUnderway(run.status.outcome);
    run.created = *started;
    run.started = started;
    run.updated = run.live ? *started : endOf(build["timestamp"], build["duration"]).value_or(*started);
    run.handle = build["_class"].text().section(u'.', -1);
    if (const std::optional<Seconds> waited = queueTimeOf(build))
        run.handle += u' ' + QString::number(waited->count());
    std::vector<Json> changeSets = build["changeSets"].items();
    changeSets.push_back(build["changeSet"]);
    for (const Json &changeSet : changeSets) {
        if (const std::vector<Json> changes = changeSet["items"].items(); !changes.empty())
            run.title = firstLine(changes.back()["msg"].text());
    }
    return run;
}

Run nextBuildOf(const Line &line)
{
    Run run = runOfLine(line.queueItem, line, line.nextNumber);
    run.live = line.queueItem.isObject();
    const QString status = run.live ? u"QUEUED"_s : u"ABORTED"_s;
    run.status = {status, outcomeOf(status)};
    const std::optional<Time> queued = timeOfMillis(line.queueItem["inQueueSince"].integer());
    // It may have been queued before the last build started, and is the later one nevertheless.
    run.created = std::max(queued, line.lastBuilt).value_or(systemTime());
    // A cancelled one gets a time before any build that may yet take its number, so that the store accepts that build.
    run.updated = queued.value_or(line.lastBuilt.value_or(Time()));
    run.handle = line.buildClass;
    return run;
}

QString classOf(const Run &run)
{
    return run.handle.section(u' ', 0, 0);
}

std::vector<Job> withQueueTime(std::vector<Job> jobs, const Run &run, Seconds untilFirstStage)
{
    const QString waited = run.handle.section(u' ', 1);
    const auto first =
        std::ranges::min_element(jobs, {}, [](const Job &job) { return job.started.value_or(Time::max()); });
    if (first != jobs.end() && first->started && !first->created && (!waited.isEmpty() || untilFirstStage > 0s))
        first->created = *first->started - std::max(Seconds(waited.toInt()), untilFirstStage);
    return jobs;
}

Job wholeBuild(const Run &run)
{
    return {.name = run.workflow,
            .status = run.status,
            .started = run.started,
            .completed = run.live ? std::nullopt : std::optional(run.updated),
            .hadRunner = true,
            .url = run.url};
}

std::vector<Job> partsOf(const Json &build, const Run &run)
{
    std::vector<Job> jobs;
    const auto add = [&](const Json &part, const QString &name, const QString &path) {
        // A MultiJob may start one job several times.
        Job job{.id = idFromText(std::ranges::count(jobs, name, &Job::name) == 0 ? name : path),
                .name = name,
                .status = statusOfBuild(part),
                .started = startOf(part),
                .hadRunner = true,
                .runner = part["builtOn"].text(),
                .url = path};
        if (const std::optional<Seconds> waited = queueTimeOf(part); waited && job.started)
            job.created = *job.started - *waited;
        job.completed = job.isOver() ? endOf(part["timestamp"], part["duration"]) : std::nullopt;
        jobs.push_back(std::move(job));
    };
    for (const Json &cell : build["runs"].items()) {
        if (cell["number"].integer() == run.number)
            add(cell, u"%1 (%2)"_s.arg(run.workflow, cellOf(cell)), pathOfCell(cell, run));
    }
    for (const Json &child : build["subBuilds"].items())
        add(child, child["jobName"].text(), u'/' + child["url"].text());
    return jobs;
}

std::vector<Artifact> artifactsOf(const Json &build, const Run &run)
{
    std::vector<Artifact> artifacts;
    const auto add = [&](const Json &part, const QString &prefix, const QString &path) {
        for (const Json &file : part["artifacts"].items()) {
            const QString name = file["relativePath"].text();
            artifacts.push_back({.name = prefix + name, .url = path + u"artifact/"_s + encodedPath(name)});
        }
    };
    add(build, {}, u"%1/%2/"_s.arg(pathOf(run.id.value.section(u'/', 0, -2)), QString::number(run.number)));
    for (const Json &cell : build["runs"].items()) {
        if (cell["number"].integer() == run.number)
            add(cell, cellOf(cell) + u": "_s, pathOfCell(cell, run));
    }
    return artifacts;
}

Result<std::optional<QueryItems>> parametersOf(const Json &build, const Json &job)
{
    QStringList names;
    for (const Json &property : job["property"].items()) {
        for (const Json &definition : property["parameterDefinitions"].items())
            names.append(definition["name"].text());
    }
    if (names.isEmpty())
        return std::nullopt;
    QueryItems values;
    for (const Json &action : build["actions"].items()) {
        for (const Json &parameter : action["parameters"].items()) {
            // Plugins add parameters of their own while a build runs.
            const QString name = parameter["name"].text();
            if (!names.removeOne(name))
                continue;
            const Json value = parameter["value"];
            if (!value.isBool() && !value.isText() && !value.integer())
                return failure(
                    Error::Kind::Forbidden,
                    Tr::tr(
                        "Jenkins does not tell the value of the parameter %1, so this build can only be repeated there.")
                        .arg(name));
            values.append({name, !value.isBool() ? value.id() : value.isTrue() ? u"true"_s : u"false"_s});
        }
    }
    return values;
}

Stop interruptionOf(const Json &build)
{
    static const QRegularExpression kind(u"(UserInterruption|CancelledCause|ExceededTimeout)$"_s);
    // Only Jenkins's description names the user or the later build, and it may be in another language.
    static const QRegularExpression culprit(u"^(?:Aborted|Superseded) by (.{1,200})$"_s);
    for (const Json &cause : causesOf(build)) {
        if (const QString raw = kind.match(cause["_class"].text()).captured(); !raw.isEmpty())
            return {.raw = raw, .by = culprit.match(cause["shortDescription"].text()).captured(1)};
    }
    return {};
}

bool hasAction(const Json &build, QStringView partOfClass)
{
    return std::ranges::any_of(build["actions"].items(),
                               [&](const Json &action) { return action["_class"].text().contains(partOfClass); });
}

} // namespace runboard::jenkins
