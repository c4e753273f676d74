#include "models/providers/github/githubservice.h"

#include "models/providers/common/servers.h"
#include "models/providers/github/githubparsers.h"
#include "models/providers/github/githubprovider.h"

#include "models/providers/github/githubcodehostparsers.h"
#include <QRegularExpression>

namespace runboard {
namespace {

bool isGitHubCom(const QUrl &server)
{
    return hostAndPort(server) == u"github.com";
}

} // namespace

QString GitHubService::key() const
{
    return u"github"_s;
}

QString GitHubService::displayName() const
{
    return u"GitHub"_s;
}

Abilities GitHubService::abilities(const SyncHints::Map & /*hints*/) const
{
    return {.serviceName = displayName(),
            .annotates = true,
            .namesSupersededRuns = true,
            .countsAttempts = true,
            .listsAllArtifacts = true,
            .listsPullRequests = true,
            .hasOutsideChecks = true,
            .listsByBranch = true,
            .downloadsNeedToken = true,

            .actions = allActions(),
            .rerunnableFor = Days(30),
            .pages = {u"/commit/"_s, u"/pull/"_s, u"/issues/new"_s, u"title"_s, u"body"_s}};
}

bool GitHubService::claims(const QUrl &page, const QProcessEnvironment &environment) const
{
    return page.host() == u"github.com" || page.host().endsWith(u".github.com") || page.host().endsWith(u".ghe.com")
        || hostAndPort(serverFromHost(environment.value(u"GH_HOST"_s))) == hostAndPort(page);
}

std::optional<Service::Signature> GitHubService::signature() const
{
    // Asking for the quota uses none.
    const auto matches = [](const HttpReply &reply) {
        return reply.headers.contains("x-github-request-id") || reply.headers.contains("x-ratelimit-resource")
            || (reply.status == 200 && Json::parse(reply.body).value_or(Json())["resources"].isObject());
    };
    return Signature{u"/api/v3/rate_limit"_s, matches, false};
}

Result<Address> GitHubService::locate(const QUrl &page) const
{
    static const QRegularExpression aliases(uR"(^(www|api|ssh)\.github\.com$)"_s);
    static const QRegularExpression apiPrefix(uR"(^/+api/v3/repos(?=/))"_s);
    static const QRegularExpression parts(
        uR"(^/+([\w-][\w.-]*)/+((?!\.\.?(?:/|$))[\w.-]+?)(?:\.git)?(?:/+actions/runs/(\d+)(?:/jobs?/(\d+))?)?(?:/.*)?$)"_s,
        QRegularExpression::CaseInsensitiveOption);

    QString path = page.path().remove(apiPrefix);
    if (page.host() == u"api.github.com" && path.startsWith(u"/repos/"))
        path = path.sliced(6);
    static const QRegularExpression ownerPage(uR"(^/+(?|orgs/+([\w-]+)(?:/.*)?|([\w-]+)/*)$)"_s);
    const QRegularExpressionMatch owner = ownerPage.match(path);
    const QRegularExpressionMatch match = owner.hasMatch() ? owner : parts.match(path);
    if (!match.hasMatch()) {
        return failure(
            Error::Kind::BadInput,
            Tr::tr(
                "That address names no repository. Give owner/repo, or an address such as https://github.com/owner/repo."));
    }

    const bool isPublic = page.host() == u"github.com" || aliases.match(page.host()).hasMatch();
    Address address;
    address.project.provider = key();
    address.project.server = isPublic ? QUrl(u"https://github.com"_s) : serverFromHost(page.toString());
    address.isOwner = owner.hasMatch();
    address.project.name = address.isOwner ? owner.captured(1) : match.captured(1) + u'/' + match.captured(2);
    if (match.hasCaptured(3))
        address.link = Link{RunId{match.captured(3)}};
    if (match.hasCaptured(4))
        address.link->job = JobId(match.captured(4).toLongLong());
    return address;
}

std::unique_ptr<Provider> GitHubService::connect(const Project &project, const Connection &connection) const
{
    return std::make_unique<GitHubProvider>(project, connection, tokenAdvice(project.server));
}

Result<std::vector<Project>> GitHubService::projectsOf(const Project &owner, const Connection &connection,
                                                       const Call &call) const
{
    const GitHubApi api(owner, connection);
    const auto list = [&](const QString &path, const QueryItems &query = {}) {
        return api.allPages(
            {.http = {withQuery(api.restUrl(path), query + QueryItems{{u"sort"_s, u"pushed"_s}, perPage()})}}, call,
            github::parseOwnRepositories);
    };
    // Only an organisation's own list has its private repositories.

    Result<std::vector<QString>> listed = list(u"/orgs/%1/repos"_s.arg(owner.name));
    if (!listed && listed.error().kind == Error::Kind::NotFound) {
        // A user's list has only public ones, even for that user.
        const auto loginIn = [](const Json &body) { return Result<QString>(body["login"].text()); };
        const Result<QString> viewer =
            api.client().hasToken() ? api.fetch({.http = {api.restUrl(u"/user"_s)}}, call, loginIn) : QString();
        if (!viewer && !viewer.error().isFinal())
            return failure(viewer.error());
        const bool isOwn = viewer.value_or(QString()).compare(owner.name, Qt::CaseInsensitive) == 0;
        listed = isOwn ? list(u"/user/repos"_s, {{u"affiliation"_s, u"owner"_s}})
                       : list(u"/users/%1/repos"_s.arg(owner.name));
    }
    return listed.map([&](const std::vector<QString> &all) {
        std::vector<Project> projects;
        for (const QString &name : all) {
            if (!name.isEmpty())
                projects.emplace_back(owner).name = name;
        }
        return projects;
    });
}

Outcome GitHubService::outcomeOf(const QString &rawStatus) const
{
    return github::outcomeOf(rawStatus);
}

Trigger GitHubService::triggerOf(const QString &event) const
{
    return github::triggerOf(event);
}

bool GitHubService::isChore(const QString &workflowPath) const
{
    return workflowPath.startsWith(u"dynamic/")
        && (workflowPath.contains(u"dependabot") || workflowPath.contains(u"copilot"));
}

bool GitHubService::isHostedRunner(const QUrl &server, const QString &runner) const
{
    // A job for a retired label never gets a runner. Enterprise Server has none of GitHub's.
    if (runner.isEmpty())
        return isGitHubCom(server) || server.host().endsWith(u".ghe.com");
    return runner.startsWith(u"GitHub Actions ") || runner.startsWith(u"GitHub-Actions-")
        || runner.startsWith(u"Hosted Agent");
}

Token GitHubService::environmentToken(const QUrl &server, const QProcessEnvironment &environment) const
{
    QStringList variables;
    if (isGitHubCom(server))
        variables = {u"GH_TOKEN"_s, u"GITHUB_TOKEN"_s};
    else if (hostAndPort(serverFromHost(environment.value(u"GH_HOST"_s))) == hostAndPort(server))
        variables = {u"GH_ENTERPRISE_TOKEN"_s};
    for (const QString &variable : variables) {
        if (const QString secret = environment.value(variable).trimmed(); !secret.isEmpty())
            return {secret.toUtf8(), variable};
    }
    return {};
}

std::optional<TokenCommand> GitHubService::tokenCommand(const QUrl &server,
                                                        const QProcessEnvironment &environment) const
{
    TokenCommand command{u"gh"_s, {u"auth"_s, u"token"_s, u"--hostname"_s, hostAndPort(server)}, environment};
    // gh would hand these out for hosts that they were not meant for.
    for (const QString &variable :
         {u"GH_TOKEN"_s, u"GITHUB_TOKEN"_s, u"GH_ENTERPRISE_TOKEN"_s, u"GITHUB_ENTERPRISE_TOKEN"_s})
        command.environment.remove(variable);
    return command;
}

QString GitHubService::tokenAdvice(const QUrl &server) const
{
    if (!isConfidential(server))
        return Tr::tr(
            "Tokens are not sent over plain HTTP: use the server's https:// address, or agree to it with --allow-plain-http.");
    if (isGitHubCom(server))
        return Tr::tr("To use a token, run “gh auth login”, set GH_TOKEN, or enter one in the window.");
    return Tr::tr(
               "To use a token, set GH_HOST=%1 and GH_ENTERPRISE_TOKEN, sign in with gh, or enter one in the window.")
        .arg(hostAndPort(server));
}

TokenGuide GitHubService::tokenGuide(const QUrl &server) const
{
    return {
        Tr::tr(
            "It needs a classic token with the scope repo, or the one of “gh auth login”. A fine-grained token cannot read the annotations of a private repository."),
        Tr::tr(
            "Without one there are no logs, and so no reasons, test reports or coverage. Private projects stay closed, and public ones get 60 requests an hour."),
        server.toString() + u"/settings/tokens/new?scopes=repo,read:org&description=Runboard"_s};
}

} // namespace runboard
