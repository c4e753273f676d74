#include "models/providers/rest/restservice.h"

#include "models/domain/base/text.h"
#include "models/domain/projects/hosts.h"
#include "models/providers/common/servers.h"

namespace runboard {

RestService::RestService(Traits traits)
    : m_traits(std::move(traits))
{
}

Token RestService::environmentToken(const QUrl &server, const QProcessEnvironment &environment) const
{
    const QString named = environment.value(m_traits.hostVariable).trimmed();
    if (hostAndPort(serverFromHost(named.isEmpty() ? m_traits.publicHost : named)) != hostAndPort(server))
        return {};
    return {environment.value(m_traits.tokenVariable).trimmed().toUtf8(), m_traits.tokenVariable};
}

std::optional<TokenCommand> RestService::tokenCommand(const QUrl & /*server*/,
                                                      const QProcessEnvironment & /*environment*/) const
{
    return std::nullopt;
}

QString RestService::tokenAdvice(const QUrl &server) const
{
    const QString advice = server.host() == m_traits.publicHost
        ? Tr::tr("To use a token, set %1, or enter one in the window.").arg(tokenVariables())
        : Tr::tr("To use a token, set %1=%2 and %3, or enter one in the window.")
              .arg(m_traits.hostVariable, server.toString(), tokenVariables());
    return isConfidential(server)
        ? advice
        : Tr::tr("%1 Over plain HTTP it is sent only once you agree, there or with --allow-plain-http.").arg(advice);
}

Address RestService::addressOf(const QUrl &server, const QString &name) const
{
    return {{.provider = key(), .server = server, .name = name}};
}

Address RestService::ownerAddress(const QUrl &server, const QString &name) const
{
    Address address = addressOf(server, name);
    address.isOwner = true;
    return address;
}

Result<std::vector<Project>> RestService::projectsIn(const RestApi &api, const QList<QUrl> &lists,
                                                     std::string_view nameKey, const Project &owner, const Call &call)
{
    Result<std::vector<Json>> listed = failure(Error::Kind::NotFound);
    for (auto list = lists.begin(); list != lists.end() && !listed && listed.error().kind == Error::Kind::NotFound;
         ++list)
        listed = api.list(*list, {}, call);
    return listed.map([&](const std::vector<Json> &items) {
        std::vector<Project> projects;
        for (const Json &item : items) {
            if (!item["archived"].isTrue() && !item["fork"].isTrue() && !item["forked_from_project"].isObject())
                projects.emplace_back(owner).name = item[nameKey].text();
        }
        return projects;
    });
}

} // namespace runboard
