#include "models/providers/github/githubcodehost.h"

#include "models/formats/coverage/coveragewords.h"
#include "models/net/call.h"
#include "models/net/hostgate.h"
#include "models/providers/github/githubcodehostparsers.h"
#include "models/providers/github/githubrollups.h"

namespace runboard {
namespace {

constexpr int mostPullPages = 10;

constexpr size_t latestPullsKept = 50;
/// Fewer are asked about by REST, whose answers are free while they stay the same.
constexpr size_t fewestDeploymentsForAQuery = 4;

template <typename Item>
struct Leading
{
    std::vector<Item> items;
    bool hasMore = false;
};

/// The pages of a list up to the first whose last item is `isPast`.
template <typename Item, typename IsPast>
Result<Leading<Item>> leadingPages(const GitHubApi &api, const ApiRequest &first, int mostPages, const Call &call,
                                   Result<github::Page<Item>> (*parse)(const Json &), IsPast isPast)
{
    Leading<Item> leading;
    std::optional<ApiRequest> request = first;
    for (int pages = 0; request && pages < mostPages && (leading.items.empty() || !isPast(leading.items.back()));
         ++pages) {
        auto page = api.nextPage(request, call, parse);
        if (!page)
            return failure(page.error());
        std::ranges::move(page->items, std::back_inserter(leading.items));
    }
    leading.hasMore = request.has_value();
    return leading;
}

/// Oldest first, so that the latest of a pull request's stands.
std::map<qint64, QString> coverageCommentsAmong(const std::vector<github::Comment> &comments)
{
    std::map<qint64, QString> found;
    for (const github::Comment &comment : comments) {
        if (isCodecovAuthor(comment.author) && parseCodecovComment(comment.body))
            found[comment.issue] = comment.body;
    }
    return found;
}

} // namespace

GitHubCodeHost::GitHubCodeHost(const GitHubApi &api, SyncHints &hints)
    : m_api(api)
    , m_hints(hints)
{
}

Result<std::vector<PullRequest>> GitHubCodeHost::pullRequests(Time since, bool withAllOpen, const Call &call)
{
    const auto list = [&](const QString &state, Time from) {
        const QueryItems query{{u"state"_s, state}, {u"sort"_s, u"updated"_s}, {u"direction"_s, u"desc"_s}, perPage()};
        return leadingPages(m_api, m_api.poll(u"/pulls"_s, query), mostPullPages, call, github::parsePullRequests,
                            [from](const PullRequest &pull) { return pull.updated < from; });
    };
    Result<Leading<PullRequest>> latest = list(u"all"_s, since);
    const Result<Leading<PullRequest>> open =
        latest && latest->hasMore && withAllOpen ? list(u"open"_s, Time::min()) : Leading<PullRequest>();
    if (!latest || !open)
        return failure(latest ? open.error() : latest.error());

    std::vector<PullRequest> pulls = open->items;
    for (size_t closed = 0; PullRequest & pull : latest->items) {
        if (pull.isOpen() || ++closed <= latestPullsKept || pull.updated >= since)
            pulls.push_back(std::move(pull));
    }
    return pulls;
}

Result<std::vector<PullRequest>> GitHubCodeHost::pullRequestsNear(const ChangeAddress &change, const Call &call)
{
    if (change.pull)
        return m_api.fetch(m_api.poll(u"/pulls/%1"_s.arg(*change.pull)), call, github::parsePullRequest)
            .map([](const PullRequest &pull) { return std::vector{pull}; });

    Result<std::vector<PullRequest>> pulls;
    if (!change.branch.isEmpty() && !change.owner.isEmpty())
        pulls = m_api.allPages(
            m_api.poll(u"/pulls"_s,
                       {{u"head"_s, change.owner + u':' + change.branch}, {u"state"_s, u"all"_s}, perPage()}),
            call, github::parsePullRequests);
    if (!pulls || std::ranges::any_of(*pulls, &PullRequest::isOpen))
        return pulls;
    // It may have been pushed under another name. A commit that GitHub does not have is refused.
    Result<std::vector<PullRequest>> ofCommit = m_api.allPages(
        m_api.poll(u"/commits/%1/pulls"_s.arg(change.commit), {perPage()}), call, github::parsePullRequests);
    if (!ofCommit)
        return ofCommit.error().isFinal() ? pulls : ofCommit;
    std::ranges::move(*ofCommit, std::back_inserter(*pulls));
    return pulls;
}

std::vector<Result<Inspection>> GitHubCodeHost::inspect(std::span<const PullRequest> pulls, size_t oneByOneLimit,
                                                        const Call &call)
{
    bool mayWorkLater = false;
    if (m_api.client().hasToken()) {
        std::vector<Result<Inspection>> found = github::inspectByGraphQl(m_api, m_hints, pulls, call);
        if (std::ranges::any_of(found, [](const auto &each) { return each || !each.error().isLocal(); }))
            return found;
        mayWorkLater = std::ranges::any_of(found, [](const auto &each) { return !each.error().isFinal(); });
    }
    return inParallel(pulls.first(std::min(pulls.size(), oneByOneLimit)), [&](const PullRequest &pull) {
        Result<Inspection> found = inspectByRest(pull, call);
        if (found)
            found->isProvisional = mayWorkLater;
        return found;
    });
}

std::vector<Result<CheckOutline>> GitHubCodeHost::outlines(const QStringList &commits, const Call &call)
{
    return m_api.client().hasToken() ? github::outlinesByGraphQl(m_api, commits, call)
                                     : std::vector<Result<CheckOutline>>();
}

Result<BranchRules> GitHubCodeHost::rulesOf(const QString &branch, const Call &call)
{
    const QString path = u"/branches/"_s + QString::fromLatin1(QUrl::toPercentEncoding(branch, "/"));
    Result<BranchRules> rules = m_api.fetch(m_api.poll(path), call, github::parseBranch);
    if (!rules && rules.error().kind != Error::Kind::NotFound)
        return rules;
    const Result<std::vector<QStringList>> byRulesets =
        m_api.allPages(m_api.poll(u"/rules"_s + path, {perPage()}), call, github::parseRequiredChecks);
    // Servers before 3.11 have no rulesets, and nor has a private repository on the free plan.
    if (!byRulesets && byRulesets.error().kind != Error::Kind::NotFound
        && !byRulesets.error().message.contains(u"Upgrade to GitHub"))
        return failure(byRulesets.error());

    BranchRules found = rules.value_or(BranchRules());
    for (const QStringList &names : byRulesets.value_or(std::vector<QStringList>()))
        found.required += names;
    found.required.removeDuplicates();
    return found;
}

Result<Inspection> GitHubCodeHost::inspectByRest(const PullRequest &pull, const Call &call) const
{
    return checksByRest(pull.head, true, call).and_then([&](BranchChecks head) {
        return m_api
            .fetch(m_api.poll(u"/issues/%1/comments"_s.arg(pull.number), {perPage()}), call, github::parseComments)
            .map([&](const github::Page<github::Comment> &comments) {
                return Inspection{.checks = std::move(head.checks),
                                  .coverageComment = coverageCommentsAmong(comments.items)[pull.number],
                                  .gaps = head.gaps};
            });
    });
}

Result<BranchChecks> GitHubCodeHost::checksByRest(const QString &ref, bool withCheckRuns, const Call &call) const
{
    const QString path = u"/commits/"_s + ref;
    BranchChecks found;
    qint64 total = 0;
    const ApiRequest statuses = m_api.poll(path + u"/status"_s, {perPage()});
    Result<std::vector<Check>> checks = m_api.fetch(statuses, call, [&](const Json &body) {
        found.commit = body["sha"].text();
        total = body["total_count"].integer().value_or(0);
        return github::parseStatuses(body).map([](github::Page<Check> page) { return std::move(page.items); });
    });
    if (checks && total > std::ssize(*checks))
        checks = m_api.allPages(statuses, call, github::parseStatuses);
    if (!checks)
        return failure(checks.error());
    found.checks = std::move(*checks);
    if (!withCheckRuns)
        return found;

    checks = m_api.allPages(m_api.poll(path + u"/check-runs"_s, {perPage()}), call, github::parseChecks);
    // A fine-grained token may read statuses, but not these.
    if (!checks && checks.error().kind != Error::Kind::Forbidden)
        return failure(checks.error());
    if (!checks)
        found.gaps.push_back({Gap::Kind::RefusedChecks});
    std::ranges::copy(checks.value_or(std::vector<Check>()), std::back_inserter(found.checks));
    return found;
}

Result<BranchChecks> GitHubCodeHost::outsideChecks(const QString &ref, bool withApps, const Call &call)
{
    return checksByRest(ref, withApps, call).map([](BranchChecks found) {
        std::erase_if(found.checks, std::not_fn(&Check::isOutside));
        return found;
    });
}

Result<std::map<qint64, QString>> GitHubCodeHost::recentCoverageComments(const Call &call)
{
    const QueryItems query{{u"sort"_s, u"updated"_s}, {u"direction"_s, u"desc"_s}, perPage()};
    return m_api.fetch(m_api.poll(u"/issues/comments"_s, query), call, github::parseComments)
        .map([](github::Page<github::Comment> page) {
            std::ranges::reverse(page.items);
            return coverageCommentsAmong(page.items);
        });
}

Result<Diff> GitHubCodeHost::diff(const QString &base, const QString &head, const Call &call)
{
    // The page size is of commits: all files come with the first page.
    return m_api.fetch(m_api.poll(u"/compare/%1...%2"_s.arg(base, head), {perPage(1)}), call,
                       github::parseComparedFiles);
}

Result<std::vector<Deployment>> GitHubCodeHost::deployments(const Call &call)
{
    return m_api.fetch(m_api.poll(u"/deployments"_s, {perPage()}), call, github::parseDeployments)
        .map([](github::Page<Deployment> page) { return std::move(page.items); });
}

std::vector<Result<Deployment>> GitHubCodeHost::withStates(std::span<const Deployment> deployments,
                                                           size_t oneByOneLimit, const Call &call)
{
    std::map<QString, Json> statuses;
    if (m_api.client().hasToken() && deployments.size() >= fewestDeploymentsForAQuery) {
        const Result<Json> reply = m_api.queryRepository(
            u"deployments(first: 100, orderBy: {field: CREATED_AT, direction: DESC}) { nodes { databaseId "
            u"statuses(first: 20) { nodes { state description logUrl createdAt } } } }"_s,
            {}, call);
        for (const Json &node : reply.value_or(Json())["deployments"]["nodes"].items())
            statuses[node["databaseId"].id()] = node["statuses"]["nodes"];
    }
    return inParallel(statuses.empty() ? deployments.first(std::min(deployments.size(), oneByOneLimit)) : deployments,
                      [&](const Deployment &deployment) {
                          const auto parse = [&](const Json &list) {
                              return github::withDeploymentState(deployment, list);
                          };
                          const auto known = statuses.find(deployment.id);
                          return known != statuses.end() && known->second.isArray()
                              ? parse(known->second)
                              : m_api.fetch(m_api.poll(u"/deployments/%1/statuses"_s.arg(deployment.id)), call, parse);
                      });
}

Result<QString> GitHubCodeHost::viewer(const Call &call)
{
    return m_api.fetch({.http = {m_api.restUrl(u"/user"_s)}}, call,
                       [](const Json &body) -> Result<QString> { return body["login"].text(); });
}

Result<std::vector<TrackedIssue>> GitHubCodeHost::knownErrorIssues(const Call &call)
{
    const QueryItems query{
        {u"labels"_s, knownErrorLabel}, {u"state"_s, u"all"_s}, {u"sort"_s, u"updated"_s}, perPage()};
    return leadingPages(m_api, m_api.poll(u"/issues"_s, query), mostKnownErrorIssues / 100, call, github::parseIssues,
                        [](const TrackedIssue &) { return false; })
        .map([](Leading<TrackedIssue> list) { return std::move(list.items); });
}

Result<TrackedIssue> GitHubCodeHost::issue(qint64 number, const Call &call)
{
    return m_api.fetch(m_api.poll(u"/issues/%1"_s.arg(number)), call, github::parseIssue).map([](TrackedIssue found) {
        found.block.clear();
        found.isByOutsider = false;
        return found;
    });
}

Result<RecentArtifacts> GitHubCodeHost::artifactsSince(Time since, int mostPages, const Call &call)
{
    const auto isPast = [since](const RunArtifact &each) { return each.created < since; };
    return leadingPages(m_api, m_api.poll(u"/actions/artifacts"_s, {perPage()}), mostPages, call,
                        github::parseRunArtifacts, isPast)
        .map([&](Leading<RunArtifact> list) {
            const bool isCut = list.hasMore && !isPast(list.items.back());
            return RecentArtifacts{std::move(list.items), isCut};
        });
}

} // namespace runboard
