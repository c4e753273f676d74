#include "tests/support/fakeci.h"

#include <QJsonDocument>
#include <QRegularExpression>
#include <QTimeZone>
#include <QVersionNumber>

namespace runboard::test {
namespace {

template <typename Body>
HttpReply ciJson(const Body &body)
{
    return {200, {}, QJsonDocument(body).toJson()};
}

QJsonValue ciTime(std::optional<Time> time)
{
    return time ? QDateTime::fromSecsSinceEpoch(epochSeconds(*time), QTimeZone::utc()).toString(Qt::ISODate)
                : QJsonValue();
}

QJsonArray ciSlice(const QJsonArray &all, qsizetype from, qsizetype count)
{
    return QJsonArray::fromVariantList(all.toVariantList().mid(from, count));
}

/// The groups of `pattern`, after the whole; empty unless it is all of `path`.
QStringList ciMatch(const QString &path, const QString &pattern)
{
    return QRegularExpression(QRegularExpression::anchoredPattern(pattern)).match(path).capturedTexts();
}

QJsonArray ciJobs(const Run &run, const std::function<bool(const Job &)> &isListed,
                  const std::function<QJsonObject(const Job &)> &render)
{
    QJsonArray jobs;
    for (const Job &job : run.jobs) {
        if (isListed(job))
            jobs.append(render(job));
    }
    return jobs;
}

} // namespace

FakeCi::FakeCi(QString provider)
    : m_provider(std::move(provider))
    , m_server([this](const HttpServer::Request &request) { return handle(request); })
{
}

QString FakeCi::address() const
{
    const QHash<QString, QString> pages{{u"gitlab"_s, u"/ci/acme/app/-/pipelines"_s},
                                        {u"circleci"_s, u"/pipelines/gh/acme/app"_s},
                                        {u"gitea"_s, u"/ci/acme/app/actions"_s},
                                        {u"jenkins"_s, u"/ci/view/all/job/acme/job/app/"_s}};
    return m_server.url(pages.value(m_provider)).toString();
}

QByteArrayList FakeCi::credentials()
{
    const std::scoped_lock lock(m_mutex);
    return m_credentials;
}

void FakeCi::setVersion(const QString &version)
{
    const std::scoped_lock lock(m_mutex);
    m_version = version;
}

QString FakeCi::word(const Status &status) const
{
    const QStringList own = u"success failure cancelled in_progress"_s.split(u' ');
    const QHash<QString, QString> words{{u"gitlab"_s, u"success failed canceled running"_s},
                                        {u"circleci"_s, u"success failed canceled running"_s},
                                        {u"gitea"_s, own.join(u' ')},
                                        {u"jenkins"_s, u"SUCCESS FAILURE ABORTED IN_PROGRESS"_s}};
    return words.value(m_provider).split(u' ').value(own.indexOf(status.raw), status.raw);
}

const Run *FakeCi::runWith(const QString &idOrNumber) const
{
    const auto found = std::ranges::find_if(m_state.runs, [&](const Run &run) {
        return run.id.value == idOrNumber || QString::number(run.number) == idOrNumber;
    });
    return found == m_state.runs.end() ? nullptr : &*found;
}

QJsonArray FakeCi::eachRun(const std::function<QJsonObject(const Run &)> &render) const
{
    QJsonArray runs;
    for (const Run &run : m_state.runs)
        runs.prepend(render(run));
    return runs;
}

HttpReply FakeCi::logOf(qint64 job)
{
    return m_state.downloads.contains(job) ? HttpReply{200, {}, m_state.downloads[job]} : HttpReply{404};
}

HttpReply FakeCi::handle(const HttpServer::Request &request)
{
    const std::scoped_lock lock(m_mutex);
    const QString path = request.url.path(QUrl::FullyEncoded);
    const QString line = QString::fromLatin1(request.method + ' ') + path + u'?' + request.url.query()
        + QString::fromUtf8(request.body).simplified();
    m_state.requests.append(line);
    m_credentials.append(request.headers.value("authorization") + request.headers.value("circle-token"));
    for (FakeGitHub::Fault &fault : m_state.faults) {
        if (fault.times > 0 && line.contains(QRegularExpression(fault.pattern))) {
            --fault.times;
            return fault.reply;
        }
    }
    if (request.method == "POST")
        return {201, {}, "{}"};
    if (m_provider == u"circleci")
        return circleCi(request, path);
    if (!path.startsWith(u"/ci/"))
        return {404, {}, "<html>Not found</html>"};
    return m_provider == u"gitlab" ? gitLab(request, path.sliced(3))
        : m_provider == u"gitea"   ? gitea(request, path.sliced(3))
                                   : jenkins(request, path.sliced(3));
}

HttpReply FakeCi::gitLab(const HttpServer::Request &request, const QString &path)
{
    const auto paged = [&](const QJsonArray &all) {
        const qsizetype page = std::max(1, request.query(u"page"_s).toInt());
        HttpReply reply = ciJson(ciSlice(all, (page - 1) * 100, 100));
        QUrlQuery next(request.url);
        next.removeQueryItem(u"page"_s);
        next.addQueryItem(u"page"_s, QString::number(page + 1));
        if (page * 100 < all.size())
            reply.headers["Link"] =
                "<http://127.0.0.1:1/x?" + next.query(QUrl::FullyEncoded).toLatin1() + ">; rel=\"next\"";
        return reply;
    };
    const auto pipeline = [this](const Run &run) {
        return QJsonObject{{u"id"_s, run.id.value.toLongLong()},
                           {u"iid"_s, run.number},
                           {u"sha"_s, run.commit},
                           {u"ref"_s, run.branch},
                           {u"source"_s, u"push"_s},
                           {u"status"_s, word(run.status)},
                           {u"created_at"_s, ciTime(run.created)},
                           {u"updated_at"_s, ciTime(run.updated)},
                           {u"coverage"_s, QString::number(90 - run.number * 2)}};
    };
    if (path == u"/api/v4/version")
        return {401, {}, R"({"message":"401 Unauthorized"})"};
    const QStringList parts = ciMatch(path, uR"(/api/v4/projects/(?:acme%2Fapp|7)(?:/(\w+)(?:/(\d+)(?:/(\w+))?)?)?)"_s);
    if (parts.size() == 1)
        return ciJson(
            QJsonObject{{u"id"_s, 7}, {u"path_with_namespace"_s, u"acme/app"_s}, {u"default_branch"_s, u"main"_s}});
    if (parts.size() == 2) {
        const QString ref = request.query(u"ref"_s);
        const bool filtersByTime = QVersionNumber::fromString(m_version).majorVersion() >= 18;
        const Time before =
            parseIsoTime(filtersByTime ? request.query(u"created_before"_s) : QString()).value_or(Time::max());
        QJsonArray listed;
        for (const Run &run : m_state.runs) {
            if (parts[1] == u"pipelines" && request.query(u"source"_s).isEmpty() && (ref.isEmpty() || ref == run.branch)
                && run.created <= before)
                listed.prepend(pipeline(run));
        }
        return paged(listed);
    }
    if (parts.value(3) == u"trace")
        return logOf(parts[2].toLongLong());
    const Run *run = runWith(parts.value(2));
    if (!run)
        return {404};
    if (parts.size() == 3)
        return ciJson(pipeline(*run));
    if (parts[3] == u"test_report")
        return ciJson(QJsonObject{{u"test_suites"_s, QJsonArray()}});
    const auto isListed = [&](const Job &job) {
        return parts[3] == u"jobs" && (job.attempt == 1 || job.started > job.created);
    };
    return paged(ciJobs(*run, isListed, [this](const Job &job) {
        return QJsonObject{{u"id"_s, qint64(job.id)},
                           {u"name"_s, job.name},
                           {u"status"_s, word(job.status)},
                           {u"created_at"_s, ciTime(job.created)},
                           {u"started_at"_s, ciTime(job.started)},
                           {u"finished_at"_s, ciTime(job.completed)}};
    }));
}

HttpReply FakeCi::circleCi(const HttpServer::Request &request, const QString &path)
{
    const auto paged = [&](const QJsonArray &all) {
        const int from = request.query(u"page-token"_s).toInt();
        return ciJson(
            QJsonObject{{u"items"_s, ciSlice(all, from, 20)},
                        {u"next_page_token"_s, from + 20 < all.size() ? QString::number(from + 20) : QJsonValue()}});
    };
    const auto pipeline = [](const Run &run) {
        return QJsonObject{{u"id"_s, run.id.value},
                           {u"number"_s, run.number},
                           {u"state"_s, u"created"_s},
                           {u"created_at"_s, ciTime(run.created)},
                           {u"vcs"_s, QJsonObject{{u"branch"_s, run.branch}, {u"revision"_s, run.commit}}}};
    };
    const auto workflow = [this](const Run &run, int attempt) {
        const bool isLast = attempt == run.attempt;
        return QJsonObject{{u"id"_s, u"%1-%2"_s.arg(run.id.value).arg(attempt)},
                           {u"name"_s, u"CI"_s},
                           {u"pipeline_id"_s, run.id.value},
                           {u"status"_s, isLast ? word(run.status) : u"failed"_s},
                           {u"created_at"_s, ciTime(isLast ? run.started : run.created)},
                           {u"stopped_at"_s, ciTime(run.live ? std::nullopt : std::optional(run.updated))}};
    };
    if (path == u"/api/v2/project/gh/acme/app")
        return ciJson(
            QJsonObject{{u"slug"_s, u"gh/acme/app"_s}, {u"vcs_info"_s, QJsonObject{{u"default_branch"_s, u"main"_s}}}});
    if (path == u"/api/v2/project/gh/acme/app/pipeline")
        return paged(eachRun(pipeline));
    if (const QStringList job = ciMatch(path, uR"(/api/v1.1/project/gh/acme/app/(\d+))"_s); !job.isEmpty()) {
        const QJsonObject action{{u"name"_s, u"Build"_s},
                                 {u"output_url"_s, m_server.url(u"/output/"_s + job[1]).toString()}};
        return ciJson(QJsonObject{{u"steps"_s, QJsonArray{QJsonObject{{u"actions"_s, QJsonArray{action}}}}}});
    }
    if (path.startsWith(u"/output/"))
        return ciJson(
            QJsonArray{QJsonObject{{u"message"_s, QString::fromUtf8(logOf(path.sliced(8).toLongLong()).body)}}});

    const QStringList parts = ciMatch(path, uR"(/api/v2/(pipeline|workflow)/(\d+)-?(\d*)/?(\w*))"_s);
    const Run *run = runWith(parts.value(2));
    if (!run)
        return {404};
    const int attempt = parts.value(3).toInt();
    if (parts.value(4).isEmpty())
        return ciJson(parts[1] == u"pipeline" ? pipeline(*run) : workflow(*run, attempt));
    QJsonArray workflows;
    for (int each = run->attempt; each > 0; --each)
        workflows.append(workflow(*run, each));
    const auto isListed = [&](const Job &job) { return job.attempt == attempt; };
    return paged(parts[1] == u"pipeline" ? workflows : ciJobs(*run, isListed, [this](const Job &job) {
        return QJsonObject{{u"id"_s, u"job-%1"_s.arg(qint64(job.id))},
                           {u"job_number"_s, qint64(job.id)},
                           {u"name"_s, job.name},
                           {u"status"_s, word(job.status)},
                           {u"started_at"_s, ciTime(job.started)},
                           {u"stopped_at"_s, ciTime(job.completed)}};
    }));
}

HttpReply FakeCi::gitea(const HttpServer::Request &request, const QString &path)
{
    const auto paged = [&](const QString &key, const QJsonArray &all) {
        return ciJson(QJsonObject{{key, ciSlice(all, (request.query(u"page"_s).toLongLong() - 1) * 30, 30)},
                                  {u"total_count"_s, all.size()}});
    };
    const auto entry = [](qint64 id, const Status &status, std::optional<Time> started, std::optional<Time> completed) {
        const bool isOver = !isUnderway(status.outcome);
        return QJsonObject{{u"id"_s, id},
                           {u"status"_s, isOver ? u"completed"_s : status.raw},
                           {u"conclusion"_s, isOver ? status.raw : QString()},
                           {u"started_at"_s, ciTime(started.value_or(Time()))},
                           {u"completed_at"_s, ciTime(isOver ? completed : Time())}};
    };
    const auto runEntry = [&](const Run &run) {
        QJsonObject object = entry(run.id.value.toLongLong(), run.status, run.started, run.updated);
        object[u"run_number"] = run.number;
        object[u"path"] = u"ci.yml@refs/heads/main"_s;
        object[u"event"] = run.event;
        object[u"head_branch"] = run.branch;
        object[u"head_sha"] = run.commit;
        return object;
    };
    if (path == u"/api/v1/version")
        return ciJson(QJsonObject{{u"version"_s, m_version}});
    const QStringList parts = ciMatch(
        path, uR"(/api/v1/repos/acme/app(?:/actions/(runs|jobs)(?:/(\d+)(?:(?:/attempts/\d+)?/(jobs|logs))?)?)?)"_s);
    if (parts.size() == 1)
        return ciJson(QJsonObject{{u"id"_s, 7}, {u"full_name"_s, u"acme/app"_s}, {u"default_branch"_s, u"main"_s}});
    if (parts.size() == 2)
        return paged(u"workflow_runs"_s, eachRun(runEntry));
    if (parts.value(3) == u"logs")
        return logOf(parts[2].toLongLong());
    const Run *run = runWith(parts.value(2));
    if (!run)
        return {404};
    if (parts.size() == 3)
        return ciJson(runEntry(*run));
    const bool hasAttempts = QVersionNumber::fromString(m_version) >= QVersionNumber(1, 27);
    const int attempt = path.contains(u"/attempts/") ? path.section(u'/', -2, -2).toInt() : run->attempt;
    const auto isListed = [&](const Job &job) { return job.attempt == attempt; };
    return paged(u"jobs"_s, ciJobs(*run, isListed, [&](const Job &job) {
                     // Without attempts, a re-run keeps the job's id.
                     const Job &first = hasAttempts ? job : *std::ranges::find(run->jobs, job.name, &Job::name);
                     QJsonObject object = entry(qint64(first.id), job.status, job.started, job.completed);
                     object[u"created_at"] = ciTime(first.created);
                     object[u"run_attempt"] = job.attempt;
                     object[u"name"] = job.name;
                     return object;
                 }));
}

HttpReply FakeCi::jenkins(const HttpServer::Request &request, const QString &path)
{
    const auto millis = [](std::optional<Time> time) { return time ? epochSeconds(*time) * 1000 : QJsonValue(); };
    const auto build = [&](const Run &run) {
        const QJsonObject revision{{u"SHA1"_s, run.commit},
                                   {u"branch"_s, QJsonArray{QJsonObject{{u"name"_s, u"origin/"_s + run.branch}}}}};
        return QJsonObject{{u"_class"_s, u"org.jenkinsci.plugins.workflow.job.WorkflowRun"_s},
                           {u"number"_s, run.number},
                           {u"building"_s, run.live},
                           {u"result"_s, run.live ? QJsonValue() : word(run.status)},
                           {u"timestamp"_s, millis(run.created)},
                           {u"duration"_s, qint64((run.updated - run.created) / 1ms)},
                           {u"actions"_s, QJsonArray{QJsonObject(), QJsonObject{{u"lastBuiltRevision"_s, revision}}}}};
    };
    const QStringList parts = ciMatch(path, uR"(/job/acme/job/app/(?:(\d+)/)?(.*))"_s);
    if (!parts.isEmpty() && parts[1].isEmpty()) {
        const QJsonArray builds = eachRun(build);
        if (const QStringList range = ciMatch(request.query(u"tree"_s), uR"(allBuilds.*\{(\d+),\d+\})"_s);
            !range.isEmpty())
            return ciJson(QJsonObject{{u"allBuilds"_s, ciSlice(builds, range[1].toInt(), 100)}});
        return ciJson(
            QJsonObject{{u"fullName"_s, u"acme/app"_s}, {u"color"_s, u"blue"_s}, {u"lastBuild"_s, builds.at(0)}});
    }
    const Run *run = runWith(parts.value(1));
    if (run && parts[2] == u"api/json")
        return ciJson(build(*run));
    if (run && parts[2] == u"stages/log")
        return logOf(request.query(u"nodeId"_s).toLongLong());
    if (!run || parts[2] != u"wfapi/describe")
        return {404, {}, "<html>Not found</html>"};
    return ciJson(QJsonObject{{u"stages"_s,
                               ciJobs(
                                   *run, [](const Job &) { return true; },
                                   [&](const Job &job) {
                                       return QJsonObject{{u"id"_s, QString::number(qint64(job.id))},
                                                          {u"name"_s, job.name},
                                                          {u"status"_s, word(job.status)},
                                                          {u"startTimeMillis"_s, millis(job.started)},
                                                          {u"durationMillis"_s, 60'000}};
                                   })}});
}

} // namespace runboard::test
