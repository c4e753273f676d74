#pragma once

#include <QByteArray>
#include <QObject>

#include <functional>
#include <optional>

namespace runboard {

/// The system's store for secrets, by host. Answers come later, and only while `context` lives.
class Keychain
{
public:
    virtual ~Keychain() = default;

    virtual bool isAvailable() const;
    /// Empty when there is none or the user has refused, and absent when the keychain could not be read.
    virtual void read(const QString &host, QObject *context, std::function<void(std::optional<QByteArray>)> done);
    virtual void write(const QString &host, const QByteArray &secret, QObject *context, std::function<void(bool)> done);
};

/// Whether the desktop runs or can start a service that keeps secrets.
bool hasSecretService();

} // namespace runboard
