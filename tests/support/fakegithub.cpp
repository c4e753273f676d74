#include "tests/support/fakegithub.h"

#include "tests/support/fixtures.h"
#include "tests/support/githubjson.h"

#include <QCryptographicHash>
#include <QRegularExpression>

namespace runboard::test {
namespace {

using Request = HttpServer::Request;

HttpReply jsonReply(const wire::Value &body, int status = 200)
{
    return {status, {}, QByteArray::fromStdString(body.dump())};
}

HttpReply refusal(int status, const char *message)
{
    return jsonReply({{"message", message}}, status);
}

int pageSizeOf(const Request &request)
{
    return request.query(u"per_page"_s).isEmpty() ? 30 : request.query(u"per_page"_s).toInt();
}

int pageOf(const Request &request)
{
    return std::max(1, request.query(u"page"_s).toInt());
}

wire::Value artifactValue(const Run &run, const Artifact &artifact)
{
    return {{"id", artifact.id.toLongLong()},
            {"name", wire::text(artifact.name)},
            {"size_in_bytes", artifact.bytes},
            {"created_at", wire::text(isoText(run.created))},
            {"workflow_run", {{"id", run.id.value.toLongLong()}}}};
}

template <typename Items, typename Convert>
HttpReply pageReply(const Request &request, const Items &items, const char *key, Convert convert)
{
    const qsizetype end = qsizetype(pageOf(request)) * pageSizeOf(request);
    wire::Value rows = wire::Value::array();
    for (qsizetype index = end - pageSizeOf(request); index < std::min<qsizetype>(end, std::ssize(items)); ++index)
        rows.push_back(convert(items[index]));
    HttpReply reply = jsonReply(key ? wire::Value{{"total_count", items.size()}, {key, rows}} : rows);
    if (end < std::ssize(items)) {
        QUrlQuery query(request.url);
        query.removeQueryItem(u"page"_s);
        query.addQueryItem(u"page"_s, QString::number(pageOf(request) + 1));
        const QString path = request.url.path();
        reply.headers["Link"] = "<http://" + request.headers["host"]
            + (path + u'?' + query.toString(QUrl::FullyEncoded)).toUtf8() + ">; rel=\"next\"";
    }
    return reply;
}

} // namespace

FakeGitHub::FakeGitHub(std::vector<Run> runs)
    : m_state{.runs = std::move(runs)}
    , m_server([this](const Request &request) { return handle(request); })
{
}

void FakeGitHub::resetCounts()
{
    const std::scoped_lock lock(m_mutex);
    m_state.requests.clear();
    m_state.quotaUsed = 0;
}

HttpReply FakeGitHub::handle(const Request &request)
{
    const std::scoped_lock lock(m_mutex);
    HttpReply reply = replyTo(request);
    if (m_state.disturb)
        m_state.disturb(m_state, reply);
    return reply;
}

HttpReply FakeGitHub::replyTo(const Request &request)
{
    const QString target = request.url.toString();
    m_state.requests.append(target);
    for (Fault &fault : m_state.faults) {
        if (fault.times > 0 && target.contains(QRegularExpression(fault.pattern))) {
            --fault.times;
            return fault.reply;
        }
    }

    const bool hasToken = request.headers.contains("authorization");
    if (hasToken && !request.headers["authorization"].endsWith(' ' + token))
        return refusal(401, "Bad credentials");
    if (request.url.path() == u"/api/graphql")
        return hasToken ? graphQl(request.body) : refusal(401, "Requires authentication");

    const bool exhausted = m_state.hourlyLimit > 0 && m_state.quotaUsed >= m_state.hourlyLimit;
    HttpReply reply = exhausted          ? refusal(403, "API rate limit exceeded")
        : m_state.isPrivate && !hasToken ? refusal(404, "Not Found")
                                         : route(request);
    if (reply.status == 200) {
        const QByteArray etag = "W/\"" + QCryptographicHash::hash(reply.body, QCryptographicHash::Md5).toHex() + '"';
        reply.headers["ETag"] = etag;
        if (request.headers["if-none-match"] == etag)
            reply = {304};
    }
    m_state.quotaUsed += !exhausted && (reply.status != 304 || !hasToken);
    if (m_state.hourlyLimit > 0) {
        reply.headers["X-RateLimit-Limit"] = QByteArray::number(m_state.hourlyLimit);
        reply.headers["X-RateLimit-Remaining"] = QByteArray::number(m_state.hourlyLimit - m_state.quotaUsed);
        reply.headers["X-RateLimit-Reset"] = QByteArray::number(epochSeconds(m_reset));
    }
    return reply;
}

HttpReply FakeGitHub::route(const Request &request)
{
    if (request.url.path() == u"/api/v3/user")
        return jsonReply({{"login", wire::text(login)}});
    const auto match =
        QRegularExpression(uR"(^/api/v3/(?:repos/([^/]+/[^/]+)|repositories/(\d+))(.*)$)"_s).match(request.url.path());
    if (match.captured(1).compare(m_state.name, Qt::CaseInsensitive) == 0 || match.captured(2).toInt() == m_state.id)
        return inRepository(request, match.captured(3));
    if (match.hasMatch() && match.captured(1) == m_state.formerName)
        return {301, {{"Location", u"/api/v3/repositories/%1%2"_s.arg(m_state.id).arg(match.captured(3)).toUtf8()}}};
    return refusal(404, "Not Found");
}

HttpReply FakeGitHub::inRepository(const Request &request, const QString &path)
{
    if (path.isEmpty()) {
        return jsonReply({{"id", m_state.id},
                          {"full_name", wire::text(m_state.name)},
                          {"default_branch", "main"},
                          {"archived", m_state.archived},
                          {"html_url", "https://git.example/acme/app"}});
    }
    if (path == u"/actions/runs")
        return listRuns(request);
    if (path.startsWith(u"/actions/workflows")) {
        std::map<int, wire::Value> byId;
        for (const Run &run : m_state.runs)
            byId[run.workflowId.toInt()] = {{"id", run.workflowId.toInt()},
                                            {"name", wire::text(run.workflow)},
                                            {"path", wire::text(run.workflowPath)},
                                            {"state", "active"}};
        if (const auto one = byId.find(path.section(u'/', 3).toInt()); one != byId.end())
            return jsonReply(one->second);
        const std::vector<std::pair<int, wire::Value>> workflows(byId.begin(), byId.end());
        return pageReply(request, workflows, "workflows", [](const auto &entry) { return entry.second; });
    }
    if (path == u"/actions/artifacts")
        return listArtifacts(request);
    if (path.startsWith(u"/branches/")) {
        const Run *tip = nullptr;
        for (const Run &run : m_state.runs)
            tip = run.testedBranch() == path.sliced(10) && (!tip || run.created >= tip->created) ? &run : tip;
        return jsonReply({{"commit", {{"sha", wire::text(tip ? tip->commit : path.sliced(10))}}}});
    }
    if (const std::optional<wire::Value> body = m_state.codeHost.rest(path))
        return jsonReply(*body);
    if (const std::optional<HttpReply> reply = evidence(path))
        return *reply;
    if (path.startsWith(u"/check-") && m_state.forbidsChecks)
        return refusal(403, "Resource not accessible by personal access token");

    const auto match = QRegularExpression(uR"(^/(actions/runs|check-suites|check-runs)/(\d+)/?(.*)$)"_s).match(path);
    for (Run &run : m_state.runs) {
        if (run.id.value == match.captured(2))
            return aboutRun(request, run, match.captured(3));
        if (const auto job = std::ranges::find(run.jobs, JobId(match.captured(2).toLongLong()), &Job::id);
            job != run.jobs.end())
            return pageReply(request, *job->annotations, nullptr, wire::restAnnotation);
    }
    return refusal(404, "Not Found");
}

std::optional<HttpReply> FakeGitHub::evidence(const QString &path)
{
    if (path.startsWith(u"/contents/") && m_state.files.contains(path.sliced(10)))
        return jsonReply({{"content", m_state.files.value(path.sliced(10)).toUtf8().toBase64().toStdString()}});
    if (path.endsWith(u"/logs") || path.endsWith(u"/zip")) {
        const auto found = m_state.downloads.find(path.section(u'/', -2, -2).toLongLong());
        return found == m_state.downloads.end() ? refusal(410, "Gone") : HttpReply{200, {}, found->second};
    }
    const auto head = std::ranges::find(m_state.runs, path.section(u"..."_s, 1), &Run::commit);
    if (!path.startsWith(u"/compare/") || head == m_state.runs.end())
        return std::nullopt;
    wire::Value comparison = m_state.codeHost.comparison(path.sliced(9).section(u"..."_s, 0, 0));
    comparison["commits"].push_back(
        {{"sha", wire::text(head->commit)}, {"commit", {{"message", wire::text(head->title)}}}});
    return jsonReply(comparison);
}

HttpReply FakeGitHub::listArtifacts(const Request &request)
{
    std::vector<std::pair<const Run *, Artifact>> artifacts;
    for (const Run &run : m_state.runs) {
        for (const Artifact &artifact : run.artifacts.value_or(std::vector<Artifact>()))
            artifacts.emplace_back(&run, artifact);
    }
    std::ranges::stable_sort(artifacts, std::greater(), [](const auto &each) { return each.first->created; });
    return pageReply(request, artifacts, "artifacts",
                     [](const auto &each) { return artifactValue(*each.first, each.second); });
}

HttpReply FakeGitHub::listRuns(const Request &request)
{
    const QString status = request.query(u"status"_s);
    const QString created = request.query(u"created"_s);
    const QString branch = request.query(u"branch"_s);
    const QString commit = request.query(u"head_sha"_s);
    const Time from = parseIsoTime(created.section(u".."_s, 0, 0)).value_or(Time::min());
    const Time to = parseIsoTime(created.section(u".."_s, 1)).value_or(Time::max());
    std::vector<const Run *> runs;
    for (const Run &run : m_state.runs) {
        if (from <= run.created && run.created <= to && (status.isEmpty() || status == run.status.raw)
            && (branch.isEmpty() || branch == run.branch) && (commit.isEmpty() || commit == run.commit))
            runs.push_back(&run);
    }
    std::ranges::stable_sort(runs, std::greater(), &Run::created);
    const bool isFiltered = !status.isEmpty() || !created.isEmpty() || !branch.isEmpty();
    if (isFiltered && (pageOf(request) - 1) * pageSizeOf(request) >= 1000)
        runs.clear();
    return pageReply(request, runs, "workflow_runs", [](const Run *run) { return wire::run(*run); });
}

HttpReply FakeGitHub::aboutRun(const Request &request, Run &run, const QString &what)
{
    if (what.isEmpty())
        return jsonReply(wire::run(run));
    if (request.method == "POST") {
        run =
            what == u"cancel" ? withStatus(run, cancelled) : rerun(run, {job(run.jobs.back().name, u"in_progress"_s)});
        return jsonReply(wire::Value::object(), 201);
    }
    if (what == u"artifacts") {
        return pageReply(request, run.artifacts.value_or(std::vector<Artifact>()), "artifacts",
                         [&](const Artifact &artifact) { return artifactValue(run, artifact); });
    }
    std::vector<Job> jobs = run.jobs;
    std::erase_if(jobs,
                  [&](const Job &job) { return request.query(u"filter"_s) != u"all" && job.attempt != run.attempt; });
    if (what == u"check-runs") {
        return pageReply(request, jobs, "check_runs", [](const Job &job) {
            return wire::Value{{"id", qint64(job.id)}, {"output", {{"annotations_count", job.annotations->size()}}}};
        });
    }
    if (std::min(int(jobs.size()), pageSizeOf(request)) > m_state.mostJobsInPage)
        return refusal(502, "Server Error");
    return pageReply(request, jobs, "jobs", wire::job);
}

HttpReply FakeGitHub::graphQl(const QByteArray &body)
{
    wire::Value request = wire::Value::parse(body.toStdString());
    wire::Value reply{{"data", wire::Value::object()}};
    int jobsAsked = 0;
    const QString query = QString::fromStdString(request["query"].get<std::string>());
    m_state.codeHost.answer(query, request["variables"], reply["data"]["repository"]);
    for (const auto &field : QRegularExpression(uR"((f\d+): object\(expression: \$(\w+))"_s).globalMatch(query)) {
        const QString path =
            QString::fromStdString(request["variables"].value(field.captured(2).toStdString(), "")).section(u':', 1);
        reply["data"]["repository"][field.captured(1).toStdString()] = {
            {"text", wire::text(m_state.files.value(path))}};
    }
    for (const auto &field :
         QRegularExpression(uR"((\w+): node\(id: \$(\w+)\).*?first: (\d+), after: \$(\w+))"_s).globalMatch(query)) {
        const auto variable = [&](int group) {
            return QString::fromStdString(request["variables"].value(field.captured(group).toStdString(), ""));
        };
        wire::Value &suite = reply["data"][field.captured(1).toStdString()];
        const auto run = std::ranges::find(m_state.runs, RunId{variable(2)}, &Run::id);
        if (run == m_state.runs.end() || m_state.forbidsChecks) {
            reply["errors"].push_back({{"type", m_state.forbidsChecks ? "FORBIDDEN" : "NOT_FOUND"}, {"message", "No"}});
            continue;
        }
        const int first = variable(4).toInt();
        const int end = std::min(first + field.captured(3).toInt(), int(run->jobs.size()));
        jobsAsked += field.captured(3).toInt();
        suite["checkRuns"] = {
            {"nodes", wire::Value::array()},
            {"pageInfo", {{"hasNextPage", end < std::ssize(run->jobs)}, {"endCursor", std::to_string(end)}}}};
        for (int index = first; index < end; ++index)
            suite["checkRuns"]["nodes"].push_back(wire::checkRunNode(run->jobs[size_t(index)]));
    }
    return jobsAsked > m_state.mostJobsInQuery ? refusal(502, "Server Error") : jsonReply(reply);
}

} // namespace runboard::test
