#include "models/providers/rest/restapi.h"

namespace runboard {
namespace {

constexpr int mostListPages = 500;

QString restExplanation(const HttpReply &reply)
{
    const Json body = Json::parse(reply.body).value_or(Json());
    return QString(body["message"].text() + u' ' + body["error_description"].text()).trimmed();
}

tl::unexpected<Error> lacksKey(std::string_view key)
{
    return key.empty() ? failure(Error::Kind::BadResponse, Tr::tr("the reply is of another kind"))
                       : lacks(QString::fromUtf8(key.data(), qsizetype(key.size())));
}

} // namespace

RestApi::RestApi(const QUrl &root, const Connection &connection, Authorization authorization, QList<QUrl> tokenOrigins)
    : m_root(root)
    , m_client(connection,
               {root,
                {},
                [](const HttpReply &) { return false; },
                restExplanation,
                std::move(authorization),
                std::move(tokenOrigins)})
{
}

QUrl RestApi::url(const QString &path, const QueryItems &query) const
{
    return withQuery(QUrl::fromEncoded(m_root.toEncoded() + path.toUtf8()), query);
}

Result<Json> RestApi::object(const QUrl &url, const Call &call, std::string_view expected) const
{
    const ApiRequest request{.http = {url, {"Accept: application/json"}}, .polled = true};
    return m_client.fetch(request, call, [&](const HttpReply &reply) {
        return Json::parse(reply.body).and_then([&](const Json &body) -> Result<Json> {
            if (!body.isObject() || (!expected.empty() && body[expected].id().isEmpty() && !body[expected].isArray()))
                return lacksKey(expected);
            return body;
        });
    });
}

Result<RestApi::Page> RestApi::page(const QUrl &url, const Paging &paging, const Call &call) const
{
    const ApiRequest request{.http = {url, {"Accept: application/json"}}, .polled = true};
    return m_client.fetch(request, call, [&](const HttpReply &reply) {
        return Json::parse(reply.body).and_then([&](const Json &body) -> Result<Page> {
            const Json list = paging.key.empty() ? body : body[paging.key];
            if (!list.isArray())
                return lacksKey(paging.key);
            Page page{list.items(), paging.next ? paging.next(url, body) : reply.nextPage()};
            // Behind a proxy a server may not know its own address, so only the query is taken from it.
            if (page.next)
                page.next = QUrl::fromEncoded(url.toEncoded(QUrl::RemoveQuery) + '?'
                                              + page.next->query(QUrl::FullyEncoded).toLatin1());
            if (page.items.empty() || page.next == url)
                page.next.reset();
            return page;
        });
    });
}

Result<std::vector<Json>> RestApi::list(const QUrl &url, const Paging &paging, const Call &call,
                                        const std::function<bool(const std::vector<Json> &)> &isEnough) const
{
    std::vector<Json> items;
    std::optional<QUrl> next = url;
    for (int pages = 0; next && (items.empty() || !isEnough || !isEnough(items)); ++pages) {
        if (pages == mostListPages)
            return failure(Error::Kind::Forbidden, Tr::tr("A list is past the limit of %1 pages.").arg(mostListPages));
        const Result<Page> fetched = page(*next, paging, call);
        if (!fetched)
            return failure(fetched.error());
        items.insert(items.end(), fetched->items.begin(), fetched->items.end());
        next = fetched->next;
    }
    return items;
}

Result<QByteArray> RestApi::bytes(const QUrl &url, const Call &call, qint64 maxBytes) const
{
    // A service may serve its logs itself and its artifacts from elsewhere; the end of the path tells them apart.
    const QString route = sameOrigin(url, m_root) ? u'/' + url.fileName() : hostAndPort(url);
    return m_client.fetch({.http = {.url = url, .maxReplyBytes = maxBytes}, .tries = 3, .route = route}, call,
                          [](const HttpReply &reply) { return Result<QByteArray>(reply.body); });
}

Done RestApi::post(const QUrl &url, const Call &call, const QByteArray &json) const
{
    HttpRequest request{.url = url, .body = json, .sendOnce = true};
    if (!json.isEmpty())
        request.headers.append("Content-Type: application/json");
    return m_client.fetch({.http = request, .isAnsweredByRedirect = true}, call,
                          [](const HttpReply &) { return Done(); });
}

QString encoded(const QString &text)
{
    return QString::fromLatin1(QUrl::toPercentEncoding(text));
}

QString encodedPath(const QString &path)
{
    return QString::fromLatin1(QUrl::toPercentEncoding(path, "/"));
}

QStringList segmentsOf(const QUrl &url)
{
    QStringList segments = url.path(QUrl::FullyEncoded).split(u'/', Qt::SkipEmptyParts);
    for (QString &segment : segments)
        segment = QUrl::fromPercentEncoding(segment.toLatin1());
    return segments;
}

QUrl withSegments(const QUrl &url, const QStringList &segments)
{
    QString address = url.scheme() + u"://"_s + hostAndPort(url);
    for (const QString &segment : segments)
        address += u'/' + encoded(segment);
    return QUrl(address);
}

} // namespace runboard
