#include "models/session/accounts.h"

#include "models/monitor/monitor.h"
#include "models/net/network.h"
#include "models/providers/address.h"
#include "models/providers/codecov/codecov.h"
#include "models/providers/common/service.h"
#include "models/providers/recognition.h"
#include "models/providers/registry.h"

#include <QtConcurrentRun>

namespace runboard {

std::vector<Accounts::ServiceName> Accounts::services()
{
    std::vector<ServiceName> names;
    for (const Service *service : realServices())
        names.push_back({service->key(), service->displayName()});
    return names;
}

QString Accounts::serviceName(const QString &provider)
{
    const Service *service = findService(provider);
    return service ? service->displayName() : provider;
}

QString Accounts::pageOf(const Project &project)
{
    const Service *service = findService(project.provider);
    return service ? service->pageOf(project) : QString();
}

std::optional<Address> Accounts::newProjectBehind(const QUrl &link) const
{
    const std::optional<Address> address = projectBehindLink(link);
    const auto isIt = [&](const ProjectState &state) { return isNamedBy(state.project, *address); };
    return address && std::ranges::none_of(m_monitor.projects(), isIt) ? address : std::nullopt;
}

QFuture<Result<Address>> Accounts::parse(const QString &typed) const
{
    return QtConcurrent::run(parseAddress, typed, m_monitor.tokens().environment());
}

QFuture<Result<QUrl>> Accounts::findPage(const QString &typed) const
{
    return QtConcurrent::run(pageOfAddress, typed, m_monitor.tokens().environment());
}

QFuture<Result<Address>> Accounts::recognise(const QUrl &page, const QString &provider) const
{
    return QtConcurrent::run(
        &m_monitor.poller().requestThreads(),
        [page, provider, environment = m_monitor.tokens().environment(), &network = m_monitor.network()] {
            return runboard::recognise(page, provider, environment, network);
        });
}

QFuture<Result<std::vector<Project>>> Accounts::projectsOf(const Project &owner, const Token &token) const
{
    return m_monitor.poller().projectsOf(owner, token);
}

HostPolicy Accounts::policyOf(const QUrl &page) const
{
    return m_monitor.network().hosts().of(page);
}

Done Accounts::keepPolicy(const QUrl &page, const HostPolicy &policy)
{
    return runboard::keepPolicy(m_monitor.network().hosts(), page, policy);
}

bool Accounts::mayCarryToken(const QUrl &server) const
{
    return m_monitor.network().hosts().mayCarryToken(server);
}

TokenGuide Accounts::tokenGuide(const Project &project)
{
    return findService(project.provider)->tokenGuide(project.server);
}

bool Accounts::hasKeychain() const
{
    return m_monitor.tokens().hasKeychain();
}

Result<QByteArray> Accounts::tokenFromTyped(const QString &typed)
{
    return Tokens::fromTyped(typed);
}

void Accounts::findToken(const Project &project, QObject *context, const std::function<void(const Token &)> &done)
{
    m_monitor.tokens().find(project, context, done);
}

void Accounts::keepToken(const Project &project, const QByteArray &secret, QObject *context,
                         const std::function<void(bool)> &done)
{
    m_monitor.tokens().keep(project.server, secret, context, done);
    m_monitor.poller().syncNow(project.id);
}

void Accounts::keepCoverageToken(const CoverageSettings &settings, const QByteArray &secret)
{
    m_monitor.tokens().keep(codecov::chosenServer(settings), secret, &m_monitor, [](bool) {});
}

} // namespace runboard
