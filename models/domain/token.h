#pragma once

#include <QByteArray>
#include <QCryptographicHash>
#include <QString>

namespace runboard {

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

} // namespace runboard
