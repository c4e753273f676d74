#pragma once

#include "models/domain/base/text.h"
#include "models/domain/projects/project.h"
#include "models/net/apiclient.h"
#include "models/providers/github/batchsize.h"
#include "models/providers/github/githubparsers.h"

namespace runboard {

/// GitHub's addresses, headers and paging, for one repository.
class GitHubApi
{
public:
    GitHubApi(const Project &project, const Connection &connection);

    void setRepository(const QString &name) { m_repository = name; }

    QUrl restUrl(const QString &path) const;
    /// A request for `path` below the repository.
    ApiRequest get(const QString &path, const QueryItems &query = {}) const;
    /// The same, for what is asked again and again.
    ApiRequest poll(const QString &path, const QueryItems &query = {}) const;
    ApiRequest graphQl(const QByteArray &body) const;
    /// Asks GraphQL for `fields` of the repository. The variables are texts, and an empty one is null.
    [[nodiscard]] Result<Json> queryRepository(const QString &fields, const QueryItems &variables, const Call &call,
                                               BatchSize::Duration *taken = nullptr) const;

    const ApiClient &client() const { return m_client; }

    /// `taken` gets the time that the server took.
    template <typename Parse>
    [[nodiscard]] auto fetch(const ApiRequest &request, const Call &call, Parse parse,
                             BatchSize::Duration *taken = nullptr) const
    {
        return m_client.fetch(request, call, [&](const HttpReply &reply) {
            if (taken)
                *taken = reply.serverTime;
            return Json::parse(reply.body).and_then(parse);
        });
    }

    /// One page. `request` becomes that of the next page, or is reset after the last.
    template <typename Item>
    [[nodiscard]] Result<github::Page<Item>> nextPage(std::optional<ApiRequest> &request, const Call &call,
                                                      Result<github::Page<Item>> (*parse)(const Json &)) const
    {
        std::optional<QUrl> next;
        auto page = m_client.fetch(*request, call, [&](const HttpReply &reply) {
            next = reply.nextPage();
            return Json::parse(reply.body).and_then(parse);
        });
        if (page && next && !page->items.empty())
            request->http.url = request->http.url.resolved(*next);
        else
            request.reset();
        return page;
    }

    template <typename Item>
    [[nodiscard]] Result<std::vector<Item>> allPages(const ApiRequest &first, const Call &call,
                                                     Result<github::Page<Item>> (*parse)(const Json &)) const
    {
        std::vector<Item> items;
        std::optional<ApiRequest> request = first;
        for (int pages = 0; request; ++pages) {
            if (pages == maxPages)
                return failure(Error::Kind::Forbidden, Tr::tr("A list is past the limit of %1 pages.").arg(maxPages));
            auto page = nextPage(request, call, parse);
            if (!page)
                return failure(page.error());
            std::ranges::move(page->items, std::back_inserter(items));
        }
        return items;
    }

private:
    static constexpr int maxPages = 500;

    QUrl m_rest;
    QString m_repository;
    ApiClient m_client;
};

inline QueryItems::value_type perPage(int size = 100)
{
    return {u"per_page"_s, QString::number(size)};
}

} // namespace runboard
