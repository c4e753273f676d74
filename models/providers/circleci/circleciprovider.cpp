#include "models/providers/circleci/circleciprovider.h"

#include "models/net/call.h"
#include "models/providers/circleci/circleciparsers.h"

#include "models/net/hostgate.h"
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace runboard {
namespace {

/// Each of these costs a request a job.
constexpr size_t mostJobsDetailed = 20;
constexpr size_t mostJobsListed = 50;
constexpr size_t mostStepOutputs = 100;
constexpr qint64 jobsInARecentPage = 100;

/// A private project's artifacts need the token, and circleci.com serves them from a host of their own.
QList<QUrl> artifactOriginsOf(const QUrl &server)
{
    return sameOrigin(server, QUrl(u"https://circleci.com"_s)) ? QList{QUrl(u"https://output.circle-artifacts.com"_s)}
                                                               : QList<QUrl>();
}

RestApi::Paging tokenPaging()
{
    return {"items", [](const QUrl &url, const Json &body) {
                const QString token = body["next_page_token"].text();
                return token.isEmpty() ? std::nullopt : std::optional(withQuery(url, {{u"page-token"_s, token}}));
            }};
}

} // namespace

CircleCiProvider::CircleCiProvider(const Service &service, const Project &project, const Connection &connection)
    : RestProvider(service, project,
                   RestApi(
                       QUrl(project.server.toString() + u"/api"_s), connection,
                       [](const QByteArray &secret) -> QByteArray { return "Circle-Token: " + secret; },
                       artifactOriginsOf(project.server)))
{
}

QUrl CircleCiProvider::ofProject(const QString &path) const
{
    return api().url(u"/v2/project/"_s + encodedPath(project().name) + path);
}

Result<Project> CircleCiProvider::describe(const Call &call)
{
    const auto fetch = [&](const QString &slug) {
        return api().object(api().url(u"/v2/project/"_s + encodedPath(slug)), call, "slug");
    };
    const Result<QString> slug = circleci::standsForSlug(project().name)
        ? api()
              .object(api().url(u"/v2/"_s + encodedPath(project().name)), call, "project_slug")
              .map([](const Json &part) { return circleci::slugOf(part["project_slug"].text()); })
        : project().name;
    return adopt(slug.and_then(fetch).map([this](const Json &body) {
        Project known = project();
        known.name = body["slug"].text();
        known.remoteId = body["id"].text().isEmpty() ? known.name : body["id"].text();
        known.url = QUrl(service().pageOf(known));
        if (!isLoopback(known.server))
            known.url.setHost(u"app."_s + known.server.host());
        known.defaultBranch = body["vcs_info"]["default_branch"].text();
        return known;
    }));
}

Result<std::vector<Run>> CircleCiProvider::runsOf(const std::vector<Json> &pipelines, const Call &call) const
{
    return joined(inParallel(pipelines, [&](const Json &pipeline) -> Result<std::vector<Run>> {
        if (pipeline["id"].text().isEmpty() || !pipeline["created_at"].time())
            return {};
        return orNothing(api().list(api().url(u"/v2/pipeline/%1/workflow"_s.arg(encoded(pipeline["id"].text()))),
                                    tokenPaging(), call))
            .map([&](const std::vector<Json> &workflows) {
                return circleci::runsOf(pipeline, workflows, project().url.toString());
            });
    }));
}

Result<LatestRuns> CircleCiProvider::latestRuns(const Call &call)
{
    return api().page(ofProject(u"/pipeline"_s), tokenPaging(), call).and_then([&](const RestApi::Page &page) {
        return runsOf(page.items, call).map([&](std::vector<Run> runs) {
            return LatestRuns{std::move(runs), page.next.has_value()};
        });
    });
}

RunListing CircleCiProvider::runsCreatedIn(const RunSpan &span, const Call &call)
{
    const auto createdAt = [](const Json &pipeline) { return pipeline["created_at"].time(); };
    // Only a request for each pipeline finds a re-run, so older ones are not looked at again.
    return runsIn(
        stillChanging(span, 24h), ofProject(u"/pipeline"_s), tokenPaging(), createdAt,
        [&](const std::vector<Json> &pipelines) { return runsOf(pipelines, call); }, call);
}

Result<Run> CircleCiProvider::run(const RunId &id, const Call &call)
{
    return api()
        .object(api().url(u"/v2/workflow/"_s + encoded(id.value)), call, "pipeline_id")
        .and_then([&](const Json &workflow) {
            return api()
                .object(api().url(u"/v2/pipeline/"_s + encoded(workflow["pipeline_id"].text())), call, "id")
                .and_then([&](const Json &pipeline) { return runsOf({pipeline}, call); })
                .and_then([&](const std::vector<Run> &runs) {
                    const auto found = std::ranges::find(runs, workflow["name"].text(), &Run::workflow);
                    return required(found == runs.end() ? std::nullopt : std::optional(*found));
                });
        });
}

Result<QStringList> CircleCiProvider::attemptsOf(const Run &run, const Call &call) const
{
    if (run.attempt == 1)
        return run.id.value == run.handle ? QStringList() : QStringList{run.id.value};
    return api()
        .list(api().url(u"/v2/pipeline/%1/workflow"_s.arg(encoded(run.handle))), tokenPaging(), call)
        .map([&](const std::vector<Json> &workflows) {
            QStringList ids;
            for (const std::vector<Json> &attempts : circleci::byName(workflows)) {
                for (const Json &workflow : attempts) {
                    if (workflow["name"].text() == run.workflow)
                        ids.append(workflow["id"].text());
                }
            }
            return ids.mid(0, run.attempt);
        });
}

Result<std::vector<Json>> CircleCiProvider::listedJobs(const QString &workflow, const Call &call) const
{
    return api().list(api().url(u"/v2/workflow/%1/job"_s.arg(encoded(workflow))), tokenPaging(), call);
}

Result<std::vector<Job>> CircleCiProvider::jobsOfAllAttempts(const Run &run, const Call &call) const
{
    const Result<QStringList> workflows = attemptsOf(run, call);
    if (!workflows)
        return failure(workflows.error());
    std::vector<Job> jobs;
    for (int attempt = 1; attempt <= workflows->size(); ++attempt) {
        const QString &workflow = workflows->at(attempt - 1);
        const Result<std::vector<Json>> listed = listedJobs(workflow, call);
        if (!listed)
            return failure(listed.error());
        const QString page =
            u"%1/%2/workflows/%3"_s.arg(project().url.toString(), QString::number(run.number), workflow);
        const bool isOver = attempt < run.attempt || (!run.live && run.status.outcome != Outcome::Waiting);
        QHash<QString, QString> names;
        for (const Json &item : *listed)
            names.insert(item["id"].text(), item["name"].text());
        const auto parse = [&](const Json &item) {
            std::optional<Job> job = circleci::parseJob(item, attempt, page);
            if (job) {
                for (const QString &id : item["dependencies"].texts())
                    job->needs.append(names.value(id));
            }
            return job;
        };
        for (Job &job : parsedEach(*listed, parse)) {
            if (isOver && job.status.raw == u"blocked")
                job.status = {u"blocked:for good"_s, Outcome::Skipped};
            jobs.push_back(std::move(job));
        }
    }
    return carriedForward(std::move(jobs));
}

std::optional<Time> CircleCiProvider::queuedAt(qint64 jobNumber, const Call &call)
{
    const std::scoped_lock lock(m_queueMutex);
    const auto read = [&](qint64 page) {
        if (m_queuedAt.contains(jobNumber) || !m_recentPages.insert(page).second)
            return;
        const QUrl url = api().url(u"/v1.1/project/"_s + encodedPath(project().name),
                                   {{u"limit"_s, QString::number(jobsInARecentPage)},
                                    {u"offset"_s, QString::number(page * jobsInARecentPage)}});
        // A queue time is not worth a job, so no error counts.
        for (const Json &job : api().page(url, {}, call).value_or(RestApi::Page()).items)
            m_queuedAt.emplace(job["build_num"].integer().value_or(0), circleci::queuedAt(job));
    };
    read(0);
    // Jobs are numbered in a row, so the newest number tells the page of any other.
    if (!m_queuedAt.empty() && m_queuedAt.rbegin()->first > jobNumber)
        read((m_queuedAt.rbegin()->first - jobNumber) / jobsInARecentPage);
    const auto found = m_queuedAt.find(jobNumber);
    return found == m_queuedAt.end() ? std::nullopt : found->second;
}

Result<std::vector<Job>> CircleCiProvider::jobs(const Run &run, const Call &call)
{
    return jobsOfAllAttempts(run, call).map([&](std::vector<Job> all) {
        for (Job &job : all) {
            if (job.hadRunner)
                job.created = queuedAt(circleci::numberOf(job).toLongLong(), call);
        }
        return all;
    });
}

Result<Json> CircleCiProvider::jobDetails(const Job &job, const Call &call) const
{
    if (circleci::numberOf(job).isEmpty())
        return failure(Error::Kind::NotFound, Tr::tr("The job never ran, so it has no log."));
    return api().object(api().url(u"/v1.1/project/%1/%2"_s.arg(encodedPath(project().name), circleci::numberOf(job))),
                        call);
}

Result<RestProvider::RemarksByJob> CircleCiProvider::remarks(const Run &run, const Call &call)
{
    std::vector<Job> troubled = run.jobs;
    std::erase_if(troubled, [](const Job &job) { return job.status.outcome > Outcome::Cancelled; });
    std::ranges::stable_sort(troubled, {}, [](const Job &job) { return job.status.outcome; });
    troubled.resize(std::min(troubled.size(), mostJobsDetailed));
    RemarksByJob found;
    for (const Job &job : troubled) {
        const Result<Json> details = job.annotations ? Json() : orNothing(jobDetails(job, call));
        if (!details)
            return failure(details.error());
        found[job.id] = circleci::remarksOf(*details);
    }
    return found;
}

Result<QByteArray> CircleCiProvider::log(const Run & /*run*/, const Job &job, const Call &call)
{
    const Result<Json> details = jobDetails(job, call);
    if (!details)
        return failure(details.error());
    std::vector<Json> actions;
    for (const Json &step : (*details)["steps"].items()) {
        std::ranges::copy_if(step["actions"].items(), std::back_inserter(actions),
                             [](const Json &action) { return !action["output_url"].text().isEmpty(); });
    }
    // Of a job on many containers, what failed is kept.
    if (actions.size() > mostStepOutputs) {
        std::ranges::stable_partition(actions, [](const Json &action) { return action["failed"].isTrue(); });
        actions.resize(mostStepOutputs);
    }
    const auto outputs =
        inParallel(actions, [&](const Json &action) { return api().bytes(QUrl(action["output_url"].text()), call); });
    QByteArray text;
    for (size_t index = 0; index < actions.size(); ++index) {
        if (!outputs[index])
            return outputs[index];
        text += "##[group]" + firstLine(actions[index]["name"].text()).toUtf8() + '\n'
            + circleci::textOfOutput(*outputs[index]) + "\n##[endgroup]\n";
    }
    return text;
}

Result<std::vector<std::pair<Job, std::vector<Json>>>>
CircleCiProvider::listOfEachJob(const Run &run, const QString &list, const Call &call)
{
    using Lists = std::vector<std::pair<Job, std::vector<Json>>>;
    return jobsOfAllAttempts(run, call).and_then([&](std::vector<Job> all) {
        std::erase_if(all,
                      [&](const Job &job) { return job.attempt != run.attempt || !job.hadRunner || !job.isOver(); });
        std::ranges::stable_sort(all, {}, [](const Job &job) { return job.status.outcome; });
        all.resize(std::min(all.size(), mostJobsListed));
        return joined(inParallel(all, [&](const Job &job) {
            return orNothing(api().list(ofProject(u"/%1/%2"_s.arg(circleci::numberOf(job), list)), tokenPaging(), call))
                .map([&](const std::vector<Json> &items) { return Lists{{job, items}}; });
        }));
    });
}

Result<std::vector<Artifact>> CircleCiProvider::artifacts(const Run &run, const Call &call)
{
    return listOfEachJob(run, u"artifacts"_s, call).map([](const auto &lists) {
        std::vector<Artifact> found;
        for (const auto &[job, items] : lists) {
            for (const Json &item : items) {
                // Each container of a parallel job has its own files, under the same paths.
                const QString node = item["node_index"].integer() > 0 ? u" #"_s + item["node_index"].id() : QString();
                found.push_back({.id = item["url"].text(),
                                 .name = job.name + node + u": "_s + item["path"].text(),
                                 .url = item["url"].text(),
                                 .job = job.id});
            }
        }
        return found;
    });
}

Result<QByteArray> CircleCiProvider::download(const Artifact &artifact, qint64 maxBytes, const Call &call)
{
    return api().bytes(QUrl(artifact.id), call, maxBytes);
}

Result<std::optional<std::vector<TestReport>>> CircleCiProvider::testReports(const Run &run, const Call &call)
{
    return listOfEachJob(run, u"tests"_s, call).map([](const auto &lists) {
        std::vector<TestReport> reports;
        for (const auto &[job, items] : lists) {
            if (!items.empty())
                reports.push_back({{.name = job.name, .job = job.id}, parsedEach(items, [](const Json &item) {
                                       return std::optional(circleci::parseTest(item));
                                   })});
        }
        return std::optional(reports);
    });
}

Done CircleCiProvider::act(Action action, const Link &target, const Call &call)
{
    const Result<QStringList> workflows =
        run(target.run, call).and_then([&](const Run &found) { return attemptsOf(found, call); });
    if (!workflows || workflows->isEmpty())
        return workflows ? failure(Error::Kind::NotFound, Tr::tr("The run has no workflow."))
                         : failure(workflows.error());
    const QString path = u"/v2/workflow/"_s + encoded(workflows->last());
    if (action == Action::Cancel)
        return api().post(api().url(path + u"/cancel"_s), call);

    QJsonObject body{{u"from_failed"_s, action == Action::RerunFailed}};
    if (target.job) {
        const Result<std::vector<Json>> listed = listedJobs(workflows->last(), call);
        if (!listed)
            return failure(listed.error());
        const auto job = std::ranges::find(
            *listed, *target.job, [&](const Json &item) { return circleci::idOf(item, int(workflows->size())); });
        if (job == listed->end())
            return failure(Error::Kind::NotFound, Tr::tr("The latest attempt does not have this job."));
        body = {{u"jobs"_s, QJsonArray{(*job)["id"].text()}}};
    }
    return api().post(api().url(path + u"/rerun"_s), call, QJsonDocument(body).toJson());
}

} // namespace runboard
