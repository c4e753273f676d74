#include "models/providers/gitlab/gitlabservice.h"

#include "models/providers/gitlab/gitlabparsers.h"
#include "models/providers/gitlab/gitlabprovider.h"

#include <QRegularExpression>

namespace runboard {

GitLabService::GitLabService()
    : RestService({u"gitlab"_s, u"GitLab"_s, u"GITLAB_TOKEN"_s, u"GITLAB_HOST"_s, u"gitlab.com"_s})
{
}

Abilities GitLabService::abilities(const SyncHints::Map & /*hints*/) const
{
    return {.serviceName = displayName(),
            .listsPullRequests = true,
            .testsMergedResults = true,
            .listsByBranch = true,
            .downloadsNeedToken = true,
            .jobsSettleWithin = 24h,
            .actions = {Action::RerunFailed, Action::RerunJob, Action::Cancel},
            .rerunsJobsAtAnyTime = true,
            .cancelsWaitingRuns = true,
            .blindSpots = {Tr::tr("GitLab does not say who cancelled a job, or why.")},
            .pages = {u"/-/commit/"_s, u"/-/merge_requests/"_s, u"/-/issues/new"_s, u"issue[title]"_s,
                      u"issue[description]"_s}};
}

bool GitLabService::claims(const QUrl &page, const QProcessEnvironment & /*environment*/) const
{
    return page.host() == u"gitlab.com" || page.host() == u"www.gitlab.com";
}

std::optional<Service::Signature> GitLabService::signature() const
{
    return Signature{u"/api/v4/version"_s, [](const HttpReply &reply) {
                         const Json body = Json::parse(reply.body).value_or(Json());
                         return body["message"].text() == u"401 Unauthorized" || !body["revision"].text().isEmpty();
                     }};
}

Result<Address> GitLabService::locate(const QUrl &page) const
{
    const QUrl server = claims(page, {}) ? QUrl(u"https://gitlab.com"_s) : withSegments(page, {});
    if (const QStringList segments = segmentsOf(page);
        segments.size() == 1 || (segments.value(0) == u"groups" && segments.value(1) != u"-"))
        return ownerAddress(server, segments.mid(segments.size() == 1 ? 0 : 1).join(u'/').section(u"/-"_s, 0, 0));
    // Old links have no "/-/".
    static const QRegularExpression parts(
        uR"(^/([^/]+(?:/[^/]+?)+?)(?:\.git)?(?:(?:/-)?/pipelines/(\d+).*|/-(?:/.*)?|/(?:jobs|builds|merge_requests)/\d+.*)?$)"_s);
    const QRegularExpressionMatch match = parts.match(u'/' + segmentsOf(page).join(u'/'));
    if (!match.hasMatch() || match.captured(1).contains(u"/-/") || match.captured(1).startsWith(u"groups/"))
        return failure(Error::Kind::BadInput,
                       Tr::tr("That address names no project. Give one such as https://gitlab.com/group/project."));
    Address address = addressOf(server, match.captured(1));
    if (match.hasCaptured(2))
        address.link = Link{{match.captured(2)}};
    return address;
}

std::unique_ptr<Provider> GitLabService::connect(const Project &project, const Connection &connection) const
{
    return std::make_unique<GitLabProvider>(*this, project, connection);
}

Outcome GitLabService::outcomeOf(const QString &rawStatus) const
{
    return gitlab::outcomeOf(rawStatus);
}

std::optional<Cause> GitLabService::causeOf(const QString &rawStop) const
{
    static const QRegularExpression timeout(uR"(^(job_execution|server)\w*timeout)"_s);
    static const QStringList lost{u"runner_system_failure"_s, u"runner_interrupted"_s, u"no_updates_running"_s};
    if (rawStop.contains(timeout))
        return Cause::Timeout;
    return lost.contains(rawStop) ? std::optional(Cause::RunnerLost) : std::nullopt;
}

Trigger GitLabService::triggerOf(const QString &event) const
{
    return gitlab::triggerOf(event);
}

Result<std::vector<Project>> GitLabService::projectsOf(const Project &owner, const Connection &connection,
                                                       const Call &call) const
{
    const RestApi api(QUrl(owner.server.toString() + u"/api/v4"_s), connection);
    const auto list = [&](const QString &kind) {
        return api.url(u"/%1/%2/projects"_s.arg(kind, encoded(owner.name)),
                       {{u"include_subgroups"_s, u"true"_s},
                        {u"with_shared"_s, u"false"_s},
                        {u"order_by"_s, u"last_activity_at"_s},
                        {u"per_page"_s, u"100"_s}});
    };
    return projectsIn(api, {list(u"groups"_s), list(u"users"_s)}, "path_with_namespace", owner, call);
}

TokenGuide GitLabService::tokenGuide(const QUrl &server) const
{
    return {Tr::tr("It needs a personal access token with the scope read_api, or api to retry jobs."),
            Tr::tr("Without one there are no logs, coverage or deployments, and private projects stay closed."),
            server.toString() + u"/-/user_settings/personal_access_tokens?name=Runboard&scopes=read_api"_s};
}

} // namespace runboard
