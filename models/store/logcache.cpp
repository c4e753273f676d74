#include "models/store/logcache.h"

#include "models/domain/base/text.h"

#include <QDir>
#include <QSaveFile>
#include <QUrl>

namespace runboard {

LogCache::LogCache(QString directory, qint64 maxBytes)
    : m_directory(std::move(directory))
    , m_maxBytes(maxBytes)
{
}

std::optional<QByteArray> LogCache::find(const Link &job) const
{
    QFile file(pathFor(job));
    if (!file.open(QIODevice::ReadOnly))
        return std::nullopt;
    file.setFileTime(QDateTime::currentDateTimeUtc(), QFileDevice::FileModificationTime);
    return file.readAll();
}

void LogCache::keep(const Link &job, const QByteArray &log) const
{
    QSaveFile file(pathFor(job));
    if (!QDir().mkpath(m_directory) || !file.open(QIODevice::WriteOnly))
        return;
    qint64 total = log.size();
    for (const QFileInfo &older : QDir(m_directory).entryInfoList({u"*.log"_s}, QDir::Files, QDir::Time)) {
        total += older.size();
        if (total > m_maxBytes)
            QFile::remove(older.filePath());
    }
    file.write(log);
    file.commit();
}

QString LogCache::pathFor(const Link &job) const
{
    return u"%1/run-%2-%3.log"_s.arg(m_directory, QString::fromLatin1(QUrl::toPercentEncoding(job.run.value)),
                                     QString::number(qint64(*job.job)));
}

} // namespace runboard
