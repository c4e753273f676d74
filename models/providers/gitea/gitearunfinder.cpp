#include "models/providers/gitea/gitearunfinder.h"

#include "models/domain/base/text.h"
#include "models/net/call.h"
#include "models/net/hostgate.h"
#include <numeric>

namespace runboard {

using namespace Qt::StringLiterals;

namespace {

constexpr qint64 idsTriedAtOnce = 10;
/// About two minutes of requests.
constexpr qint64 mostIdsInATurn = 1500;
constexpr size_t mostRunIdsKept = 5000;

QString foundRunsHint()
{
    return u"found runs"_s;
}

} // namespace

GiteaRunFinder::GiteaRunFinder(const RestApi &api, QString actions, SyncHints &hints)
    : m_api(api)
    , m_actions(std::move(actions))
    , m_hints(hints)
    , m_triesLeft(mostIdsInATurn)
{
    const QStringList words = hints.value(foundRunsHint()).split(u' ');
    m_lowest = words.value(0).toLongLong();
    m_highest = words.value(1).toLongLong();
    for (qsizetype index = 2; index + 1 < words.size(); index += 2)
        m_numbers[words[index].toLongLong()] = words[index + 1].toLongLong();
}

void GiteaRunFinder::save() const
{
    QStringList words{QString::number(m_lowest), QString::number(m_highest)};
    for (const auto &[id, number] : m_numbers | std::views::reverse | std::views::take(mostRunIdsKept)) {
        words << QString::number(id) << QString::number(number);
        if (m_numbers.size() > mostRunIdsKept)
            words.first() = QString::number(id);
    }
    m_hints.set(foundRunsHint(), words.join(u' '));
}

Result<std::vector<Json>> GiteaRunFinder::runsAmong(const std::vector<qint64> &ids, const Call &call)
{
    const auto replies = inParallel(ids, [&](qint64 id) {
        const auto known = m_fetched.find(id);
        return known != m_fetched.end()
            ? known->second
            : m_api.object(m_api.url(u"%1/runs/%2"_s.arg(m_actions, QString::number(id))), call, "id");
    });
    std::vector<Json> runs;
    for (const Result<Json> &reply : replies) {
        if (!reply && reply.error().kind != Error::Kind::NotFound)
            return failure(reply.error());
        if (reply)
            runs.push_back(m_fetched[(*reply)["id"].integer().value_or(0)] = *reply);
    }
    return runs;
}

Result<std::vector<Json>> GiteaRunFinder::tryIds(qint64 first, qint64 last, const Call &call)
{
    m_triesLeft -= last - first + 1;
    if (m_triesLeft < 0)
        return failure(
            Error::Kind::Forbidden,
            Tr::tr(
                "Gitea before 1.26 lists runs only to a repository's owner, so they are being sought one by one. The next sync goes on with that."));
    std::vector<qint64> ids(size_t(last - first + 1));
    std::iota(ids.rbegin(), ids.rend(), first);
    Result<std::vector<Json>> runs = runsAmong(ids, call);
    for (const Json &run : runs.value_or(std::vector<Json>()))
        m_numbers[run["id"].integer().value_or(0)] = run["run_number"].integer().value_or(0);
    return runs;
}

Done GiteaRunFinder::startFromAnArtifact(const Call &call)
{
    const auto page = [&](qint64 number) {
        return orNothing(m_api.object(
            m_api.url(m_actions + u"/artifacts"_s, {{u"limit"_s, u"1"_s}, {u"page"_s, QString::number(number)}}),
            call));
    };
    // They are listed oldest first.
    return page(1)
        .and_then(
            [&](const Json &first) { return page(std::max<qint64>(1, first["total_count"].integer().value_or(1))); })
        .map([this](const Json &last) {
            m_lowest = 1;
            for (const Json &artifact : last["artifacts"].items())
                m_lowest = std::max(m_lowest, artifact["workflow_run"]["id"].integer().value_or(1));
            m_highest = m_lowest - 1;
        });
}

Done GiteaRunFinder::catchUp(qint64 latestNumber, const Call &call)
{
    if (Done started = m_lowest == 0 ? startFromAnArtifact(call) : Done(); !started)
        return started;
    // A run that has no task yet is found only if it comes soon after the last that has one.
    for (bool hasFoundMore = true; hasFoundMore;) {
        const Result<std::vector<Json>> found = tryIds(m_highest + 1, m_highest + idsTriedAtOnce, call);
        if (!found)
            return failure(found.error());
        const bool isBehind = (m_numbers.empty() ? 0 : m_numbers.rbegin()->second) < latestNumber;
        // An id above the latest run may not have been given out yet.
        if (isBehind)
            m_highest += idsTriedAtOnce;
        else if (!found->empty())
            m_highest = m_numbers.rbegin()->first;
        hasFoundMore = isBehind || !found->empty();
        save();
    }
    return {};
}

Result<std::vector<Json>> GiteaRunFinder::runsBelow(qint64 id, const Call &call)
{
    for (;;) {
        std::vector<qint64> ids;
        for (auto known = std::make_reverse_iterator(m_numbers.lower_bound(id));
             known != m_numbers.rend() && std::ssize(ids) < idsTriedAtOnce; ++known)
            ids.push_back(known->first);
        const bool hasFirstRun = m_lowest <= 1 || (!m_numbers.empty() && m_numbers.begin()->second == 1);
        if (!ids.empty() || hasFirstRun) {
            Result<std::vector<Json>> runs = runsAmong(ids, call);
            if (!runs || !runs->empty() || ids.empty())
                return runs;
            // They have been deleted.
            id = ids.back();
            continue;
        }
        const qint64 first = std::max<qint64>(1, m_lowest - idsTriedAtOnce);
        if (const Result<std::vector<Json>> found = tryIds(first, m_lowest - 1, call); !found)
            return found;
        m_lowest = first;
        save();
    }
}

} // namespace runboard
