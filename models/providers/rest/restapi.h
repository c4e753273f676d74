#pragma once

#include "models/domain/base/text.h"
#include "models/formats/json.h"
#include "models/net/apiclient.h"

namespace runboard {

/// A JSON API below one address. Paths are percent-encoded already, and are sent as they are.
class RestApi
{
public:
    /// How one API's lists are read.
    struct Paging
    {
        /// The array's key; empty if the reply is the array.
        std::string key;
        /// The next page's address, given this one's. By default the Link header has it.
        std::function<std::optional<QUrl>(const QUrl &, const Json &)> next;
    };

    struct Page
    {
        std::vector<Json> items;
        std::optional<QUrl> next;
    };

    using Authorization = decltype(Dialect::authorization);

    RestApi(const QUrl &root, const Connection &connection, Authorization authorization = {},
            QList<QUrl> tokenOrigins = {});

    QUrl url(const QString &path, const QueryItems &query = {}) const;
    bool hasToken() const { return m_client.hasToken(); }
    std::optional<Quota> quota() const { return m_client.quota(); }

    /// An object, which must have the key `expected` if one is given.
    [[nodiscard]] Result<Json> object(const QUrl &url, const Call &call, std::string_view expected = {}) const;
    [[nodiscard]] Result<Page> page(const QUrl &url, const Paging &paging, const Call &call) const;
    /// Page after page, to the end or until `isEnough` says so of the items so far.
    [[nodiscard]] Result<std::vector<Json>>
    list(const QUrl &url, const Paging &paging, const Call &call,
         const std::function<bool(const std::vector<Json> &)> &isEnough = {}) const;
    [[nodiscard]] Result<QByteArray> bytes(const QUrl &url, const Call &call,
                                           qint64 maxBytes = HttpRequest().maxReplyBytes) const;
    [[nodiscard]] Done post(const QUrl &url, const Call &call, const QByteArray &json = {}) const;

private:
    QUrl m_root;
    ApiClient m_client;
};

/// One segment of a path.
QString encoded(const QString &text);
QString encodedPath(const QString &path);
/// The decoded segments of an address's path.
QStringList segmentsOf(const QUrl &url);
/// `url`'s origin, with these segments for a path.
QUrl withSegments(const QUrl &url, const QStringList &segments);

/// `parse` of each item. What it makes nothing of is left out.
template <typename Parse>
auto parsedEach(const std::vector<Json> &items, Parse parse)
{
    std::vector<typename std::invoke_result_t<Parse, const Json &>::value_type> values;
    for (const Json &item : items) {
        if (auto value = parse(item))
            values.push_back(std::move(*value));
    }
    return values;
}

/// The lists in a row, or the first error among them.
template <typename Item>
Result<std::vector<Item>> joined(std::vector<Result<std::vector<Item>>> lists)
{
    std::vector<Item> all;
    for (Result<std::vector<Item>> &list : lists) {
        if (!list)
            return failure(list.error());
        std::ranges::move(*list, std::back_inserter(all));
    }
    return all;
}

template <typename Value>
Result<Value> required(std::optional<Value> value)
{
    if (!value)
        return failure(Error::Kind::BadResponse, Tr::tr("The reply lacks an id or a time."));
    return std::move(*value);
}

/// For what only a plugin, a newer server or a wider token gives: being refused is the same as there being none.
template <typename Value>
Result<Value> orNothing(Result<Value> result)
{
    return result || !result.error().isFinal() ? std::move(result) : Value();
}

} // namespace runboard
