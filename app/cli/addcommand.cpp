#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/cli/grammar.h"
#include "models/domain/base/text.h"
#include "models/net/network.h"
#include "models/providers/address.h"
#include "models/providers/recognition.h"
#include "models/providers/registry.h"
#include "models/store/projects.h"

namespace runboard {

Result<Address> Commands::recognised(const QUrl &page)
{
    HostPolicies &hosts = m_environment.network.hosts();
    HostPolicy wanted = hosts.of(page);
    for (const auto &[given, kept] :
         {std::pair(m_options.caFile, &wanted.caFile), std::pair(m_options.proxy, &wanted.proxy)}) {
        if (!given.isEmpty())
            *kept = given == u"system" ? QString() : given;
    }
    if (m_options.allowsPlainHttp && !isConfidential(page)) {
        console::say(plainHttpWarning(page));
        wanted.trustsPlainHttp = true;
    }
    return keepPolicy(hosts, page, wanted).and_then([&] {
        return recognise(page, m_options.provider, m_tokens.environment(), m_environment.network);
    });
}

Done Commands::add()
{
    const Result<Address> address =
        pageOfAddress(m_options.subject, m_tokens.environment()).and_then([this](const QUrl &page) {
            return recognised(page);
        });
    if (!address)
        return failure(address.error());
    const Project &located = address->project;
    const Token token = tokenFor(located);
    return (address->isOwner ? addAllOf(located, token) : addOne(*address, token)).map([&] {
        const Service &service = *findService(located.provider);
        const TokenGuide guide = service.tokenGuide(located.server);
        console::say(token.isPresent()
                         ? Tr::tr("Using the token from %1.").arg(token.origin)
                         : sentences({Tr::tr("No token found."), guide.without, service.tokenAdvice(located.server),
                                      guide.needs, Tr::tr("Make one at %1").arg(guide.address)}));
    });
}

Done Commands::addOne(const Address &address, const Token &token)
{
    const Result<Project> project = ProjectSync(m_environment, token, {}).add(address.project, m_options.workflows);
    if (!project) {
        Error error = project.error();
        if (address.isGuess && error.isLocal())
            error.message = Tr::tr("%1 If the server is not %2, name its service with --provider.")
                                .arg(error.message, findService(address.project.provider)->displayName());
        return failure(error);
    }
    return applyPreferences(project->id).map([&] {
        if (!isSameProject(*project, address.project) && !address.project.name.startsWith(project->name + u'/'))
            console::say(Tr::tr("%1 is now called %2.").arg(address.project.name, project->name));
        console::say((project->archived ? Tr::tr("Added %1, which is archived. Fetch its runs with: runboard sync")
                                        : Tr::tr("Added %1. Fetch its runs with: runboard sync"))
                         .arg(project->name));
    });
}

Done Commands::addAllOf(const Project &owner, const Token &token)
{
    if (!m_options.workflows.isEmpty())
        return failure(Error::Kind::BadInput,
                       Tr::tr("--workflow is for one repository, and that address names an owner."));
    const Result<std::vector<Project>> projects = ProjectSync(m_environment, token, {}).projectsOf(owner);
    if (!projects)
        return failure(projects.error());
    if (projects->size() > mostProjectsOfAnOwner)
        return failure(
            Error::Kind::BadInput,
            Tr::tr(
                "%1 has %2 repositories, which is past the limit of %3 at once. Add them by name, or choose among them in the window.")
                .arg(owner.name, numberText(std::ssize(*projects)), numberText(mostProjectsOfAnOwner)));
    Done all;
    for (const Project &project : *projects) {
        Done added = addOne({project}, token);
        if (!added && !added.error().isLocal())
            return added;
        if (!added && all)
            all = failure(added.error().kind,
                          Tr::tr("Not all were added. %1: %2").arg(project.name, added.error().message));
    }
    return all;
}

Done Commands::applyPreferences(ProjectId id)
{
    const QString clone =
        namesClone() ? Clone::at(m_options.subject).map(&Clone::folder).value_or(QString()) : QString();
    const auto edit = [&](Preferences &preferences) {
        if (!clone.isEmpty())
            preferences.clone = clone;
        if (!m_options.downloads.isEmpty())
            preferences.downloads = Downloads(downloadChoices().indexOf(m_options.downloads));
        (preferences.watchedBranches += m_options.watched).removeDuplicates();
        preferences.prices.insert(m_options.prices);
        CoverageSettings &settings = preferences.coverage;
        if (!m_options.coverageArtifacts.isEmpty())
            settings.artifactNames = m_options.coverageArtifacts;
        settings.artifactMegabytes = m_options.coverageMegabytes.value_or(settings.artifactMegabytes);
        if (m_options.codecov) {
            settings.codecov = *m_options.codecov;
            settings.codecovServer = m_options.codecovServer;
        }
    };
    return m_index.editPreferences(id, edit);
}

} // namespace runboard
