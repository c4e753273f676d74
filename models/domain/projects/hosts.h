#pragma once

#include "models/domain/base/timestamps.h"
#include <QByteArray>
#include <QCryptographicHash>
#include <QString>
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

struct Token
{
    /// Empty when there is none.
    QByteArray secret;
    /// Where it was found, as the end of "the token from …".
    QString origin;

    bool isPresent() const { return !secret.isEmpty(); }

    /// Tells tokens apart without revealing them.
    QString fingerprint() const
    {
        return QString::fromLatin1(QCryptographicHash::hash(secret, QCryptographicHash::Sha256).toHex().left(12));
    }
};

/// How much of a quota a request may take.
enum class Urgency {
    /// The user has opened something, and waits for it.
    Asked,
    /// It leaves a fifth of the hourly quota to the user's other tools.
    Sync,
    /// It leaves half, so that polls can go on until the reset.
    Backfill,
};

struct Quota
{
    qint64 limit = 0;
    qint64 remaining = 0;
    Time reset;
    /// Otherwise it is by the minute, and is simply waited out.
    bool isHourly = true;
    /// The burst limit that goes with it.
    qint64 perMinute = 900;

    /// How much of it calls of this urgency leave untouched.
    qint64 reserve(Urgency urgency) const
    {
        if (!isHourly || urgency == Urgency::Asked)
            return 0;
        return urgency == Urgency::Sync ? (limit + 4) / 5 : limit / 2;
    }
};

/// What someone who adds a project needs to know of its service's tokens.
struct TokenGuide
{
    /// Whole sentences: which token with which scopes, and what is missing without one.
    QString needs;
    QString without;
    /// Where one is made.
    QString address;
};

} // namespace runboard
