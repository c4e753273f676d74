#include "models/providers/address.h"

#include "models/domain/base/text.h"
#include "models/providers/common/servers.h"
#include "models/providers/recognition.h"

#include "models/providers/clone.h"
#include <QDir>
#include <QRegularExpression>

namespace runboard {
namespace {

bool isShorthand(const QString &text)
{
    static const QRegularExpression shorthand(uR"(^(?!localhost/)[\w-]+/[\w.-]+/?(#\d+)?$)"_s);
    return shorthand.match(text).hasMatch();
}

QUrl webPage(const QString &text, const QProcessEnvironment &environment)
{
    // As with gh, owner/repo is on GH_HOST when that is set.
    const QUrl usualServer = serverFromHost(environment.value(u"GH_HOST"_s));
    if (isShorthand(text))
        return QUrl((usualServer.host().isEmpty() ? u"https://github.com"_s : usualServer.toString()) + u'/' + text);

    static const QRegularExpression scpLike(uR"(^(?:[\w.-]+@([\w.-]+):|([\w.-]+):(?!//|\d+(?:/|$)))/?([^@]+)$)"_s);
    const auto remote = scpLike.match(text);
    QUrl url = remote.hasMatch()
        ? QUrl(u"ssh://"_s + remote.captured(1) + remote.captured(2) + u'/' + remote.captured(3))
        : withScheme(text);
    if (url.scheme().contains(u"ssh") || url.scheme() == u"git") {
        // The port of a git remote is not that of the web server.
        const QUrl server = url.host() == usualServer.host() ? usualServer : serverFromHost(url.host());
        url.setScheme(server.scheme());
        url.setPort(server.port());
    }
    return url.adjusted(QUrl::RemoveUserInfo);
}

} // namespace

Result<Address> parseAddress(const QString &typed, const QProcessEnvironment &environment)
{
    return pageOfAddress(typed, environment).and_then([&](const QUrl &page) {
        return recogniseOffline(page, environment);
    });
}

Result<QUrl> pageOfAddress(const QString &typed, const QProcessEnvironment &environment)
{
    QString text = unwrapped(typed);
    if (text.startsWith(u"file:"))
        text = QUrl(text).toLocalFile();
    if (text.startsWith(u"~/"))
        text.replace(0, 1, QDir::homePath());

    // A folder that happens to be called like owner/repo wins only if it is the top of a clone.
    if (!text.isEmpty() && QDir(text).exists() && (!isShorthand(text) || QDir(text).exists(u".git"_s))) {
        const Result<QString> remote = Clone::at(text).and_then(&Clone::baseAddress);
        if (!remote)
            return failure(remote.error());
        text = *remote;
    } else if (QDir::isAbsolutePath(text) || text.startsWith(u'.')) {
        return failure(Error::Kind::BadInput, Tr::tr("There is no folder %1.").arg(text));
    }

    QUrl page = webPage(text, environment);
    // The text is not repeated in the message: a remote may hold a password, and a slip of the hand a token.
    if (!page.isValid() || page.host().isEmpty() || (page.scheme() != u"https" && page.scheme() != u"http")) {
        return failure(
            Error::Kind::BadInput,
            Tr::tr(
                "That is not a repository's address. Give owner/repo, one of its pages, a git remote or a clone's folder."));
    }
    return page;
}

} // namespace runboard
