#pragma once

#include "models/domain/base/result.h"
#include "models/domain/projects/hosts.h"
#include "models/domain/projects/project.h"
#include "models/net/hostpolicies.h"
#include "models/platform/keychain.h"

#include <QHash>
#include <QProcessEnvironment>

namespace runboard {

class Service;

/// Finds the token for a host: in the keychain, else the environment, else from the service's own tool.
/// Answers may come later, and only while `context` lives.
class Tokens : public QObject
{
public:
    using Receiver = std::function<void(const Token &)>;

    Tokens(Keychain &keychain, const QProcessEnvironment &environment);

    const QProcessEnvironment &environment() const { return m_environment; }
    bool hasKeychain() const { return m_keychain.isAvailable(); }

    /// Without them, no token is found for plain HTTP.
    void followPolicies(const HostPolicies &policies) { m_policies = &policies; }

    void find(const Project &project, QObject *context, const Receiver &done);
    /// For the Codecov server that the project's settings name.
    void findForCoverage(const Project &project, QObject *context, const Receiver &done);
    /// A webhook's address is a secret too. It comes from RUNBOARD_WEBHOOK, or else from the keychain.
    void findWebhook(QObject *context, const Receiver &done);
    /// As `keep()`. An empty one removes it.
    void keepWebhook(const QByteArray &address, QObject *context, const std::function<void(bool)> &done);
    /// Whether one has been found or entered, without looking.
    bool isKnown(const QUrl &server) const;
    /// Uses it from now on. `done` learns whether the keychain took it; if not, it lasts for this start only.
    void keep(const QUrl &server, const QByteArray &secret, QObject *context, const std::function<void(bool)> &done);
    /// Makes the next `find` look again.
    void forgetFound(const QUrl &server);

    /// A token as the user pasted it, or why it cannot be one.
    [[nodiscard]] static Result<QByteArray> fromTyped(const QString &typed);

private:
    void findFor(const QUrl &server, QObject *context, const Receiver &done,
                 const std::function<void(const Receiver &)> &findElsewhere);
    void findOutsideKeychain(const Service &service, const QUrl &server, const Receiver &done);

    Keychain &m_keychain;
    const HostPolicies *m_policies = nullptr;
    QProcessEnvironment m_environment;
    QHash<QString, Token> m_found;
    QHash<QString, Token> m_entered;
    std::optional<Token> m_webhook;
};

} // namespace runboard
