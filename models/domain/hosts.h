#pragma once

#include <QUrl>

namespace runboard {

/// How the user wants one host to be reached.
struct HostPolicy
{
    /// Certificates to trust for this host, in PEM.
    QString caFile;
    /// Empty for the system's.
    QString proxy;
    /// The user has agreed that a token goes there unencrypted.
    bool trustsPlainHttp = false;

    bool operator==(const HostPolicy &) const = default;
};

/// "host", or "host:port" when the port is not the scheme's own.
QString hostAndPort(const QUrl &url);
bool sameOrigin(const QUrl &left, const QUrl &right);
bool isLoopback(const QUrl &url);
/// Nobody on the way can read what is sent there.
bool isConfidential(const QUrl &url);
QString plainHttpWarning(const QUrl &server);

} // namespace runboard
