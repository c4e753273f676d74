#include "models/net/replycache.h"

#include "models/formats/secrets.h"
#include <QCryptographicHash>
#include <QDataStream>
#include <QDateTime>
#include <QDir>
#include <QSaveFile>

namespace runboard {

ReplyCache::ReplyCache(QString directory, QString credential)
    : m_directory(std::move(directory))
    , m_credential(std::move(credential))
{
}

std::optional<HttpReply> ReplyCache::find(const QUrl &url) const
{
    QFile file(pathFor(url));
    if (m_directory.isEmpty() || !file.open(QIODevice::ReadOnly))
        return std::nullopt;
    QByteArray etag;
    QByteArray link;
    QByteArray packed;
    QDataStream stream(&file);
    stream >> etag >> link >> packed;
    const QByteArray body = packed.isEmpty() ? QByteArray() : qUncompress(packed);
    if (body.isEmpty())
        return std::nullopt;
    file.setFileTime(QDateTime::currentDateTimeUtc(), QFileDevice::FileModificationTime);
    return HttpReply{200, {{"etag", etag}, {"link", link}}, body};
}

void ReplyCache::keep(const QUrl &url, const HttpReply &reply) const
{
    if (m_directory.isEmpty() || !reply.headers.contains("etag") || !QDir().mkpath(m_directory))
        return;
    // A test report or a stage's description can hold a secret, and masking it could spoil the JSON.
    if (withoutSecrets(reply.body) != reply.body)
        return;
    QSaveFile file(pathFor(url));
    if (!file.open(QIODevice::WriteOnly))
        return;
    QDataStream stream(&file);
    stream << reply.headers.value("etag") << reply.headers.value("link") << qCompress(reply.body);
    file.commit();
}

void ReplyCache::prune(const QString &directory)
{
    const QDateTime weekAgo = QDateTime::currentDateTimeUtc().addDays(-7);
    for (const QFileInfo &file : QDir(directory).entryInfoList(QDir::Files)) {
        if (file.lastModified() < weekAgo)
            QFile::remove(file.filePath());
    }
}

QString ReplyCache::pathFor(const QUrl &url) const
{
    const QByteArray key = QCryptographicHash::hash(m_credential.toUtf8() + url.toEncoded(), QCryptographicHash::Sha1);
    return m_directory + u'/' + QString::fromLatin1(key.toHex());
}

} // namespace runboard
