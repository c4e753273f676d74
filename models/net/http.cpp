#include "models/net/http.h"

#include "models/domain/text.h"

#include <QRegularExpression>

namespace runboard {

std::optional<qint64> HttpReply::numberHeader(const QByteArray &name) const
{
    bool isNumber = false;
    const qint64 number = headers.value(name).toLongLong(&isNumber);
    return isNumber ? std::optional(number) : std::nullopt;
}

std::optional<QUrl> HttpReply::nextPage() const
{
    static const QRegularExpression next(uR"(<([^>]+)>\s*;\s*rel="?next\b)"_s);
    const QRegularExpressionMatch match = next.match(QString::fromUtf8(headers.value("link")));
    return match.hasMatch() ? std::optional(QUrl(match.captured(1))) : std::nullopt;
}

QUrl withQuery(QUrl url, const QueryItems &items)
{
    // QUrlQuery leaves "+" as it is, which servers read as a space.
    QByteArrayList pairs;
    for (const auto &[name, value] : items)
        pairs.append(QUrl::toPercentEncoding(name) + '=' + QUrl::toPercentEncoding(value));
    if (!pairs.isEmpty())
        url.setQuery(QString::fromLatin1(pairs.join('&')));
    return url;
}

} // namespace runboard
