#pragma once

#include "models/domain/projects/hosts.h"
#include "models/domain/projects/project.h"

#include <QFuture>
#include <functional>

namespace runboard {

class Monitor;

/// Addresses, services, hosts and tokens: what it takes to add a project.
class Accounts
{
public:
    struct ServiceName
    {
        QString key;
        QString displayName;
    };

    explicit Accounts(Monitor &monitor)
        : m_monitor(monitor)
    {
    }

    static std::vector<ServiceName> services();
    static QString serviceName(const QString &provider);
    /// An address that names the project; empty if its service is not known.
    static QString pageOf(const Project &project);
    /// The project on another CI service that a check's link leads to, unless it has been added.
    std::optional<Address> newProjectBehind(const QUrl &link) const;

    /// These two ask no server. For a folder they ask git.
    QFuture<Result<Address>> parse(const QString &typed) const;
    QFuture<Result<QUrl>> findPage(const QString &typed) const;
    /// An empty `provider` has the server asked what it is.
    QFuture<Result<Address>> recognise(const QUrl &page, const QString &provider) const;
    /// Those that changed last come first.
    QFuture<Result<std::vector<Project>>> projectsOf(const Project &owner, const Token &token) const;

    HostPolicy policyOf(const QUrl &page) const;
    [[nodiscard]] Done keepPolicy(const QUrl &page, const HostPolicy &policy);
    bool mayCarryToken(const QUrl &server) const;

    static TokenGuide tokenGuide(const Project &project);
    bool hasKeychain() const;
    [[nodiscard]] static Result<QByteArray> tokenFromTyped(const QString &typed);
    void findToken(const Project &project, QObject *context, const std::function<void(const Token &)> &done);
    /// Syncs with it at once. `done` learns whether the keychain took it.
    void keepToken(const Project &project, const QByteArray &secret, QObject *context,
                   const std::function<void(bool)> &done);
    void keepCoverageToken(const CoverageSettings &settings, const QByteArray &secret);

private:
    Monitor &m_monitor;
};

} // namespace runboard
