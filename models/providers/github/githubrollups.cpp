#include "models/providers/github/githubrollups.h"

#include "models/net/call.h"
#include "models/net/hostgate.h"
#include "models/providers/github/githubcodehostparsers.h"

namespace runboard::github {
namespace {

constexpr BatchSize::Bounds commitsPerQuery{.least = 1, .first = 10, .most = 40};
constexpr int mostRollupPages = 20;

constexpr QStringView pullField = u"p%1: pullRequest(number: %2) { reviewDecision mergeable "
                                  u"earliest: comments(first: 15) { nodes { author { login } body } } "
                                  u"latest: comments(last: 10) { nodes { author { login } body } } } ";
constexpr QStringView commitField =
    u"c%1: object(expression: $commit%1) { ... on Commit { statusCheckRollup { contexts(first: 100, after: $after%1) { "
    u"pageInfo { hasNextPage endCursor } nodes { "
    u"... on StatusContext { context state description targetUrl isRequired(pullRequestNumber: %2) } "
    u"... on CheckRun { name status conclusion title detailsUrl isRequired(pullRequestNumber: %2) "
    u"checkSuite { app { name } workflowRun { databaseId workflow { name } } } } } } } } } ";

/// One page of the checks of a pull request's head or base.
struct RollupCursor
{
    size_t pull = 0;
    bool ofBase = false;
    QString after;
    int page = 0;

    bool opensPull() const { return !ofBase && page == 0; }
};

class RollupReader
{
public:
    RollupReader(const GitHubApi &api, SyncHints &hints, std::span<const PullRequest> pulls, const Call &call)
        : m_api(api)
        , m_pulls(pulls)
        , m_call(call)
        , m_found(pulls.size())
        , m_size(hints, u"checks"_s, commitsPerQuery)
    {
    }

    std::vector<Result<Inspection>> read() &&
    {
        for (size_t index = 0; index < m_pulls.size(); ++index)
            m_pending.push_back({index});
        while (!m_pending.empty() && !m_size.isGivenUp()) {
            const std::vector<Batch> batches =
                takeBatches(size_t(m_size.items()), m_size.isProven() ? HostGate::maxConcurrentQueries : 1);
            const auto replies = inParallel(batches, [this](const Batch &batch) {
                BatchSize::Duration taken{};
                Result<Json> reply = query(batch, &taken);
                return std::pair(std::move(reply), taken);
            });
            for (size_t index = 0; index < batches.size(); ++index)
                receive(batches[index], replies[index].first, replies[index].second);
        }
        failPending({Error::Kind::Timeout, Tr::tr("The query for a single pull request timed out.")});

        return std::move(m_found);
    }

private:
    using Batch = std::vector<RollupCursor>;

    std::vector<Batch> takeBatches(size_t size, size_t most)
    {
        std::vector<Batch> batches;
        while (!m_pending.empty() && batches.size() < most) {
            const auto end = m_pending.begin() + qsizetype(std::min(size, m_pending.size()));
            batches.emplace_back(m_pending.begin(), end);
            m_pending.erase(m_pending.begin(), end);
        }
        return batches;
    }

    Result<Json> query(const Batch &batch, BatchSize::Duration *taken) const
    {
        QString fields;
        QueryItems variables;
        for (int index = 0; const RollupCursor &cursor : batch) {
            const PullRequest &pull = m_pulls[cursor.pull];
            const QString place = QString::number(index++);
            fields += commitField.arg(place, QString::number(pull.number));
            if (cursor.opensPull())
                fields += pullField.arg(place, QString::number(pull.number));
            variables.append({u"commit"_s + place, cursor.ofBase ? pull.baseCommit : pull.head});
            variables.append({u"after"_s + place, cursor.after});
        }
        return m_api.queryRepository(fields, variables, m_call, taken);
    }

    void receive(const Batch &batch, const Result<Json> &reply, BatchSize::Duration taken)
    {
        if (reply) {
            m_size.worked(int(batch.size()), taken);
            for (size_t index = 0; index < batch.size(); ++index)
                absorb(batch[index], (*reply)["p" + std::to_string(index)], (*reply)["c" + std::to_string(index)]);
            return;
        }
        m_pending.insert(m_pending.end(), batch.begin(), batch.end());
        if (reply.error().kind == Error::Kind::Timeout)
            m_size.timedOut(int(batch.size()));
        else
            failPending(reply.error());
    }

    void failPending(const Error &error)
    {
        for (const RollupCursor &cursor : std::exchange(m_pending, {}))
            m_found[cursor.pull] = failure(error);
    }

    void absorb(RollupCursor cursor, const Json &pull, const Json &commit)
    {
        const Json contexts = commit["statusCheckRollup"]["contexts"];
        Result<Inspection> &found = m_found[cursor.pull];
        if (!found)
            return;
        if (cursor.opensPull())
            found = inspectionOf(pull);
        if (!cursor.ofBase) {
            found->required += requiredInRollup(contexts["nodes"]);
            // What the token may not read is null.
            if (!commit.isObject() || !std::ranges::all_of(contexts["nodes"].items(), &Json::isObject))
                found->gaps.push_back({commit.isObject() ? Gap::Kind::RefusedChecks : Gap::Kind::UnreadChecks});
            if (contexts["pageInfo"]["hasNextPage"].isTrue() && cursor.page + 1 == mostRollupPages)
                found->gaps.push_back({Gap::Kind::TooManyChecks});
        }
        for (Check &check : checksInRollup(contexts["nodes"])) {
            if (!cursor.ofBase)
                found->checks.push_back(std::move(check));
            else if (isFailure(check.status.outcome))
                found->failingOnBase.append(check.name);
        }

        const auto isRedOutside = [](const Check &check) {
            return check.isOutside() && isFailure(check.status.outcome);
        };
        cursor.after = contexts["pageInfo"]["endCursor"].text();
        if (contexts["pageInfo"]["hasNextPage"].isTrue() && ++cursor.page < mostRollupPages)
            m_pending.push_back(cursor);
        else if (!cursor.ofBase && std::ranges::any_of(found->checks, isRedOutside))
            m_pending.push_back({cursor.pull, true});
    }

    const GitHubApi &m_api;
    std::span<const PullRequest> m_pulls;
    const Call &m_call;
    std::vector<Result<Inspection>> m_found;
    BatchSize m_size;
    std::vector<RollupCursor> m_pending;
};

} // namespace

std::vector<Result<Inspection>> inspectByGraphQl(const GitHubApi &api, SyncHints &hints,
                                                 std::span<const PullRequest> pulls, const Call &call)
{
    return RollupReader(api, hints, pulls, call).read();
}

std::vector<Result<CheckOutline>> outlinesByGraphQl(const GitHubApi &api, const QStringList &commits, const Call &call)
{
    constexpr qsizetype outlinesPerQuery = 100;
    std::vector<QStringList> batches;
    for (qsizetype first = 0; first < commits.size(); first += outlinesPerQuery)
        batches.push_back(commits.mid(first, outlinesPerQuery));
    const auto replies = inParallel(batches, [&](const QStringList &batch) {
        QString fields;
        QueryItems variables;
        for (const QString &commit : batch) {
            const QString name = u"o%1"_s.arg(variables.size());
            fields +=
                u"%1: object(expression: $%1) { ... on Commit { statusCheckRollup { state contexts(first: 1) { totalCount } } } } "_s
                    .arg(name);
            variables.append({name, commit});
        }
        return api.queryRepository(fields, variables, call);
    });
    if (std::ranges::all_of(replies, [](const Result<Json> &reply) { return !reply && reply.error().isLocal(); }))
        return {};

    std::vector<Result<CheckOutline>> outlines;
    outlines.reserve(size_t(commits.size()));
    for (qsizetype place = 0; place < commits.size(); ++place) {
        outlines.push_back(
            replies[size_t(place / outlinesPerQuery)].and_then([&](const Json &reply) -> Result<CheckOutline> {
                const Json commit = reply["o" + std::to_string(place % outlinesPerQuery)];
                if (!commit.isObject())
                    return failure(Error::Kind::NotFound, Tr::tr("The server does not have the commit."));
                const Json rollup = commit["statusCheckRollup"];
                const QString state = rollup["state"].text();
                return CheckOutline{u"%1/%2"_s.arg(state).arg(rollup["contexts"]["totalCount"].integer().value_or(0)),
                                    !rollup.isObject() || state == u"SUCCESS"};
            }));
    }
    return outlines;
}

} // namespace runboard::github
