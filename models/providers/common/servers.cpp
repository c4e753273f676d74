#include "models/providers/common/servers.h"

#include "models/domain/base/text.h"
#include "models/domain/projects/hosts.h"

#include <QRegularExpression>

namespace runboard {

QString unwrapped(QString text)
{
    static const QRegularExpression wrapping(uR"(^[\s\x{feff}\x{200b}\x{a0}"'<`]+|[\s\x{200b}\x{a0}"'>`]+$)"_s);
    return text.remove(wrapping);
}

QUrl withScheme(const QString &text)
{
    if (text.contains(u"://"))
        return QUrl(text);
    QUrl url(u"https://"_s + text);
    if (isLoopback(url))
        url.setScheme(u"http"_s);
    return url;
}

QUrl serverFromHost(const QString &host)
{
    const QUrl url = withScheme(unwrapped(host));
    return QUrl(url.scheme() + u"://"_s + hostAndPort(url));
}

} // namespace runboard
