#pragma once

#include <QByteArray>
#include <QObject>

#include <functional>

namespace runboard {

/// The system's store for secrets, by host. Answers come later, and only while `context` lives.
class Keychain
{
public:
    virtual ~Keychain() = default;

    virtual bool isAvailable() const;
    /// Empty when there is none.
    virtual void read(const QString &host, QObject *context, std::function<void(QByteArray)> done);
    virtual void write(const QString &host, const QByteArray &secret, QObject *context, std::function<void(bool)> done);
};

/// Whether the desktop runs or can start a service that keeps secrets.
bool hasSecretService();

} // namespace runboard
