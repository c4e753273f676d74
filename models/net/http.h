#pragma once

#include "models/net/call.h"
#include <QByteArray>
#include <QHash>
#include <QList>
#include <QUrl>
#include <optional>

namespace runboard {

struct HttpRequest
{
    QUrl url;
    /// Whole lines, such as "Accept: text/plain".
    QByteArrayList headers;
    /// With a body it is a POST.
    std::optional<QByteArray> body;
    qsizetype maxReplyBytes = qsizetype(64) << 20;
    /// It changes something, so it is never sent again, whatever happens.
    bool sendOnce = false;
    /// Both empty for the system's.
    QString caFile;
    QString proxy;
    Seconds longestSilence = Pacing().longestSilence;
};

struct HttpReply
{
    int status = 0;
    /// By lower-case name.
    QHash<QByteArray, QByteArray> headers;
    QByteArray body;
    /// From sending the request to the first byte of the reply.
    std::chrono::milliseconds serverTime{};

    std::optional<qint64> numberHeader(const QByteArray &name) const;
    /// The `rel="next"` address of the Link header.
    std::optional<QUrl> nextPage() const;
};

using QueryItems = QList<std::pair<QString, QString>>;

/// `url` with a query in which every character of a value stands for itself.
QUrl withQuery(QUrl url, const QueryItems &items);

/// The quota that a reply's headers tell of, in the spelling of GitHub, GitLab or CircleCI.
std::optional<Quota> quotaOf(const HttpReply &reply, Time now);

} // namespace runboard
