#include "models/formats/knownerrorblock.h"
#include "models/providers/gitlab/gitlabprovider.h"

namespace runboard {

namespace {

/// The least role that may label issues.
constexpr int gitLabReporter = 20;

std::optional<TrackedIssue> gitLabIssue(const Json &object)
{
    if (!object["iid"].integer())
        return std::nullopt;
    const Time updated = object["updated_at"].time().value_or(Time());
    return TrackedIssue{.number = *object["iid"].integer(),
                        .url = object["web_url"].text(),
                        .title = object["title"].text(),
                        .assignee = object["assignee"]["username"].text(),
                        .updated = updated,
                        .closed = object["state"].text() == u"closed"
                            ? std::optional(object["closed_at"].time().value_or(updated))
                            : std::nullopt};
}

} // namespace

Result<std::vector<TrackedIssue>> GitLabProvider::knownErrorIssues(const Call &call)
{
    // Who is a member is told only to someone with a token.
    if (!api().hasToken())
        return {};
    const Result<std::vector<Json>> listed =
        api().list(at(u"/issues"_s, {{u"labels"_s, knownErrorLabel}, {u"order_by"_s, u"updated_at"_s}}), {}, call,
                   [](const std::vector<Json> &items) { return std::ssize(items) >= mostKnownErrorIssues; });
    if (!listed)
        return failure(listed.error());
    std::vector<TrackedIssue> issues;
    QHash<qint64, bool> isMember;
    for (const Json &object : *listed) {
        std::optional<TrackedIssue> found = gitLabIssue(object);
        const std::optional<qint64> author = object["author"]["id"].integer();
        if (!found || !author)
            continue;
        if (!isMember.contains(*author)) {
            const Result<Json> member = orNothing(api().object(at(u"/members/all/%1"_s.arg(*author)), call));
            if (!member)
                return failure(member.error());
            isMember.insert(*author, (*member)["access_level"].integer() >= gitLabReporter);
        }
        if (isMember.value(*author))
            issues.emplace_back(std::move(*found)).block = knownErrorBlockIn(object["description"].text());
    }
    return issues;
}

Result<TrackedIssue> GitLabProvider::issue(qint64 number, const Call &call)
{
    return api().object(at(u"/issues/%1"_s.arg(number)), call).and_then([](const Json &object) {
        return required(gitLabIssue(object));
    });
}

} // namespace runboard
