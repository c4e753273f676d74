#include "models/providers/gitea/giteaservice.h"

#include "models/providers/gitea/giteaparsers.h"
#include "models/providers/gitea/giteaprovider.h"
#include "models/providers/github/githubparsers.h"

namespace runboard {

GiteaService::GiteaService()
    : RestService({u"gitea"_s, u"Gitea"_s, u"GITEA_TOKEN"_s, u"GITEA_URL"_s, u"gitea.com"_s})
{
}

Abilities GiteaService::abilities(const SyncHints::Map &hints) const
{
    const int release = gitea::releaseOf(hints.value(gitea::versionHint()));
    QList<Action> actions;
    if (release >= gitea::firstWithReruns)
        actions = {Action::Rerun, Action::RerunFailed, Action::RerunJob};
    if (release >= gitea::firstWithCancel)
        actions.append(Action::Cancel);
    return {.serviceName = displayName(),
            .listsPullRequests = true,
            .hasOutsideChecks = true,
            .downloadsNeedToken = true,
            .sortsMatrixValues = true,
            .actions = actions,
            .blindSpots = {Tr::tr("Gitea does not say who cancelled a job, or why.")},
            .pages = {u"/commit/"_s, u"/pulls/"_s, u"/issues/new"_s, u"title"_s, u"body"_s}};
}

bool GiteaService::claims(const QUrl &page, const QProcessEnvironment & /*environment*/) const
{
    return page.host() == u"gitea.com";
}

std::optional<Service::Signature> GiteaService::signature() const
{
    return Signature{u"/api/v1/version"_s, [](const HttpReply &reply) {
                         const Json body = Json::parse(reply.body).value_or(Json());
                         // One that shows nothing to strangers says so.
                         return !body["version"].text().isEmpty()
                             || body["message"].text().startsWith(u"Only signed in user");
                     }};
}

Result<Address> GiteaService::locate(const QUrl &page) const
{
    QStringList segments = segmentsOf(page).mid(0, 2);
    if (segments.size() == 1)
        return ownerAddress(withSegments(page, {}), segments.first());
    if (segments.size() < 2)
        return failure(Error::Kind::BadInput,
                       Tr::tr("That address names no repository. Give one such as https://gitea.com/owner/repo."));
    if (segments.last().endsWith(u".git"))
        segments.last().chop(4);
    // A run's page has its number, by which the API cannot find it.
    return addressOf(withSegments(page, {}), segments.join(u'/'));
}

std::unique_ptr<Provider> GiteaService::connect(const Project &project, const Connection &connection) const
{
    return std::make_unique<GiteaProvider>(*this, project, connection);
}

Outcome GiteaService::outcomeOf(const QString &rawStatus) const
{
    return github::outcomeOf(rawStatus);
}

Trigger GiteaService::triggerOf(const QString &event) const
{
    return github::triggerOf(event);
}

Result<std::vector<Project>> GiteaService::projectsOf(const Project &owner, const Connection &connection,
                                                      const Call &call) const
{
    const RestApi api(QUrl(owner.server.toString() + u"/api/v1"_s), connection);
    const auto list = [&](const QString &kind) {
        return api.url(u"/%1/%2/repos"_s.arg(kind, encoded(owner.name)), {{u"limit"_s, u"50"_s}});
    };
    return projectsIn(api, {list(u"orgs"_s), list(u"users"_s)}, "full_name", owner, call);
}

TokenGuide GiteaService::tokenGuide(const QUrl &server) const
{
    return {Tr::tr("It needs an access token with the scopes read:repository, read:user and read:organization."),
            Tr::tr("Without one Gitea gives no runs."), server.toString() + u"/user/settings/applications"_s};
}

} // namespace runboard
