#include "models/domain/projects/hosts.h"

#include "models/domain/base/text.h"

namespace runboard {

QString hostAndPort(const QUrl &url)
{
    const int usualPort = url.scheme() == u"http" ? 80 : 443;
    QUrl bare = url.adjusted(QUrl::RemoveUserInfo);
    if (bare.port() == usualPort)
        bare.setPort(-1);
    return bare.authority();
}

bool sameOrigin(const QUrl &left, const QUrl &right)
{
    return left.scheme() == right.scheme() && hostAndPort(left) == hostAndPort(right);
}

bool isLoopback(const QUrl &url)
{
    static const QRegularExpression loopback(uR"(^(localhost|127(\.\d{1,3}){3}|::1)$)"_s);
    return loopback.match(url.host()).hasMatch();
}

bool isConfidential(const QUrl &url)
{
    return url.scheme() == u"https" || isLoopback(url);
}

QString plainHttpWarning(const QUrl &server)
{
    return Tr::tr("%1 uses plain HTTP: anyone on the network between you and it can read the token and act as you.")
        .arg(hostAndPort(server));
}

} // namespace runboard
