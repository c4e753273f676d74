#include "models/platform/keychain.h"

#include "models/domain/base/text.h"

#include <qt6keychain/keychain.h>

namespace runboard {

bool Keychain::isAvailable() const
{
    return hasSecretService();
}

// QtKeychain's jobs delete themselves, and its fallback to a plain file is off unless asked for.
void Keychain::read(const QString &host, QObject *context, std::function<void(std::optional<QByteArray>)> done)
{
    auto *job = new QKeychain::ReadPasswordJob(u"Runboard"_s);
    job->setKey(host);
    QObject::connect(job, &QKeychain::Job::finished, context, [job, done = std::move(done)] {
        const std::array answers{QKeychain::NoError, QKeychain::EntryNotFound, QKeychain::AccessDeniedByUser};
        const bool isAnswered = std::ranges::count(answers, job->error()) > 0;
        done(isAnswered ? std::optional(job->textData().toUtf8()) : std::nullopt);
    });
    job->start();
}

void Keychain::write(const QString &host, const QByteArray &secret, QObject *context, std::function<void(bool)> done)
{
    auto *job = new QKeychain::WritePasswordJob(u"Runboard"_s);
    job->setKey(host);
    job->setTextData(QString::fromUtf8(secret));
    QObject::connect(job, &QKeychain::Job::finished, context,
                     [job, done = std::move(done)] { done(job->error() == QKeychain::NoError); });
    job->start();
}

} // namespace runboard
