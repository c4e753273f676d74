#include "models/domain/base/text.h"
#include "models/formats/unifieddiff.h"
#include "models/net/call.h"
#include "models/net/hostgate.h"
#include "models/providers/gitea/giteaprovider.h"
#include "models/providers/gitea/giteapulls.h"

namespace runboard {

// The part of GiteaProvider that reads pull requests and their checks.

using namespace Qt::StringLiterals;

Result<std::vector<Json>> GiteaProvider::listedPulls(const QString &state, Time since, const Call &call) const
{
    const QUrl first =
        at(u"/pulls"_s, {{u"state"_s, state}, {u"sort"_s, u"recentupdate"_s}, {u"limit"_s, QString::number(pageSize)}});
    return api().list(first, {}, call,
                      [since](const std::vector<Json> &items) { return items.back()["updated_at"].time() < since; });
}

Result<std::vector<PullRequest>> GiteaProvider::pullRequests(Time since, bool withAllOpen, const Call &call)
{
    std::vector lists{listedPulls(u"all"_s, since, call)};
    if (withAllOpen && lists.front())
        lists.push_back(listedPulls(u"open"_s, Time::min(), call));
    return joined(std::move(lists)).map([](const std::vector<Json> &items) {
        std::vector<PullRequest> pulls = parsedEach(items, gitea::parsePullRequest);
        std::ranges::stable_sort(pulls, {}, &PullRequest::number);
        pulls.erase(std::ranges::unique(pulls, {}, &PullRequest::number).begin(), pulls.end());
        return pulls;
    });
}

Result<std::pair<QString, std::vector<Json>>> GiteaProvider::statusesOf(const QString &ref, const Call &call) const
{
    constexpr int mostPages = 100;
    std::pair<QString, std::vector<Json>> found;
    // Its total counts only the page, so the end shows by a page that is not full.
    for (size_t page = 1, longest = 0; page <= mostPages; ++page) {
        const QueryItems query{{u"limit"_s, QString::number(pageSize)}, {u"page"_s, QString::number(page)}};
        const Result<Json> body = api().object(at(u"/commits/%1/status"_s.arg(encoded(ref)), query), call);
        if (!body)
            return failure(body.error());
        const std::vector<Json> statuses = (*body)["statuses"].items();
        if (page == 1)
            found.first = (*body)["sha"].text();
        found.second.insert(found.second.end(), statuses.begin(), statuses.end());
        longest = std::max(longest, statuses.size());
        if (statuses.empty() || statuses.size() < longest)
            return found;
    }
    return failure(Error::Kind::Forbidden, Tr::tr("A list is past the limit of %1 pages.").arg(mostPages));
}

Result<Inspection> GiteaProvider::inspectOne(const PullRequest &pull, const Call &call) const
{
    const auto statuses = statusesOf(pull.head, call);
    if (!statuses)
        return failure(statuses.error());
    Inspection inspection{.checks = gitea::outsideChecksAmong(statuses->second)};
    if (!pull.isOpen())
        return inspection;

    const Result<Json> current = api().object(at(u"/pulls/%1"_s.arg(pull.number)), call);
    const Result<Json> base = current.and_then(
        [&](const Json &) { return api().object(at(u"/branches/"_s + encodedPath(pull.baseBranch)), call); });
    return base
        .and_then([&](const Json &) {
            return api().list(at(u"/pulls/%1/reviews"_s.arg(pull.number), {{u"limit"_s, QString::number(pageSize)}}),
                              {}, call);
        })
        .map([&](const std::vector<Json> &reviews) {
            inspection.review = gitea::reviewStateOf(reviews, *base);
            // A draft is never mergeable.
            inspection.conflicts = !(*current)["mergeable"].isTrue() && !pull.draft;
            inspection.required = gitea::requiredChecks(*base, statuses->second);
            return std::move(inspection);
        });
}

std::vector<Result<Inspection>> GiteaProvider::inspect(std::span<const PullRequest> pulls, size_t oneByOneLimit,
                                                       const Call &call)
{
    // The open ones come first, and Gitea has no quota to spare them for.
    const auto open = size_t(std::ranges::count_if(pulls, &PullRequest::isOpen));
    return inParallel(pulls.first(std::min(pulls.size(), open + oneByOneLimit)),
                      [&](const PullRequest &pull) { return inspectOne(pull, call); });
}

Result<BranchChecks> GiteaProvider::outsideChecks(const QString &ref, bool /*withApps*/, const Call &call)
{
    return statusesOf(ref, call).map([](const auto &found) {
        return BranchChecks{.commit = found.first, .checks = gitea::outsideChecksAmong(found.second)};
    });
}

Result<BranchRules> GiteaProvider::rulesOf(const QString &branch, const Call &call)
{
    // Its required checks are patterns, which only a pull request's statuses give names to.
    const Result<Json> body = api().object(at(u"/branches/"_s + encodedPath(branch)), call);
    if (!body && body.error().kind == Error::Kind::NotFound)
        return BranchRules();
    return body.map([](const Json &found) { return BranchRules{found["commit"]["id"].text()}; });
}

Result<Diff> GiteaProvider::diff(const QString & /*base*/, const QString &head, const Call &call)
{
    return listedPulls(u"open"_s, Time::min(), call).and_then([&](const std::vector<Json> &items) -> Result<Diff> {
        const std::vector<PullRequest> pulls = parsedEach(items, gitea::parsePullRequest);
        const auto pull = std::ranges::find(pulls, head, &PullRequest::head);
        if (pull == pulls.end())
            return failure(Error::Kind::NotFound, Tr::tr("Gitea gives the diffs only of open pull requests."));
        return api()
            .bytes(at(u"/pulls/%1.diff"_s.arg(pull->number)), call, maxDiffBytes)
            .and_then(parseDiff)
            .map([&](Diff changes) {
                changes.mergeBase = pull->baseCommit;
                return changes;
            });
    });
}

Result<QString> GiteaProvider::viewer(const Call &call)
{
    return api().object(api().url(u"/user"_s), call).map([](const Json &user) { return user["login"].text(); });
}

} // namespace runboard
