#pragma once

#include "models/net/http.h"

#include <QString>

namespace runboard {

/// Keeps replies with their ETag on disk, so that a 304 can be answered in full.
/// Losing a file costs one request, so failures here are not reported.
class ReplyCache
{
public:
    /// ETags hold for one token only, so `credential` is part of every key.
    ReplyCache(QString directory, QString credential);

    std::optional<HttpReply> find(const QUrl &url) const;
    void keep(const QUrl &url, const HttpReply &reply) const;

    /// Deletes the replies that were not asked for in a week.
    static void prune(const QString &directory);

private:
    QString pathFor(const QUrl &url) const;

    QString m_directory;
    QString m_credential;
};

} // namespace runboard
