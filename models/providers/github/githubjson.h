#pragma once

#include "models/domain/base/text.h"
#include "models/domain/runs/run.h"
#include "models/providers/github/githubparsers.h"

/// The shapes that recur in GitHub's replies.
namespace runboard::github {

/// The conclusion of what is completed, else the status: the two sets of words do not overlap.
inline Status statusOf(const Json &object)
{
    const QString status = object["status"].text().toLower();
    const QString conclusion = object["conclusion"].text().toLower();
    const QString raw = conclusion.isEmpty() || (status != u"completed" && !status.isEmpty()) ? status : conclusion;
    return {raw, outcomeOf(raw)};
}

/// Empty if `head` is the repository `own`.
inline QString forkOf(const Json &head, const Json &own)
{
    if (!head.isObject())
        return u"ghost/deleted"_s;
    return head["id"].integer() == own["id"].integer() ? QString() : head["full_name"].text();
}

inline Artifact artifactOf(const Json &object)
{
    return {object["id"].id(),          object["name"].text(),       object["size_in_bytes"].integer().value_or(0),
            object["expired"].isTrue(), object["expires_at"].time(), {},
            object["created_at"].time()};
}

template <typename Item, typename ParseItem>
Result<Page<Item>> pageOf(const Json &body, std::string_view key, ParseItem parseItem)
{
    const Json list = key.empty() ? body : body[key];
    if (!list.isArray())
        return lacks(key.empty() ? Tr::tr("list") : QString::fromUtf8(key.data(), qsizetype(key.size())));
    Page<Item> page;
    for (const Json &object : list.items()) {
        Result<Item> item = parseItem(object);
        if (!item)
            return failure(item.error());
        page.items.push_back(std::move(*item));
    }
    page.total = body["total_count"].integer().value_or(0);
    return page;
}

/// A refusal has a type, and a query that the schema rejects a code. A fault of the server has neither.
inline Error::Kind graphQlErrorKind(const Json &error)
{
    return error["type"].text().isEmpty() && error["extensions"]["code"].text().isEmpty() ? Error::Kind::Server
                                                                                          : Error::Kind::Forbidden;
}

/// The `data` of a GraphQL reply, which may lack parts. A query that was too heavy is an error of the kind `Timeout`.
inline Result<Json> graphQlData(const Json &body)
{
    const std::vector<Json> errors = body["errors"].items();
    for (const Json &error : errors) {
        const QString type = error["type"].text();
        if (type.contains(u"LIMIT") || type.contains(u"TIMEOUT") || error["message"].text().contains(u"timeout"))
            return failure(Error::Kind::Timeout, error["message"].text());
        // Null in its place would read as a commit with no checks.
        const std::vector<Json> path = error["path"].items();
        if (!path.empty() && (path.back().text() == u"statusCheckRollup" || path.back().text() == u"contexts"))
            return failure(graphQlErrorKind(error), error["message"].text());
    }
    if (!body["data"].isObject())
        return errors.empty() ? lacks(u"data"_s)
                              : failure(graphQlErrorKind(errors.front()), errors.front()["message"].text());
    return body["data"];
}

} // namespace runboard::github
