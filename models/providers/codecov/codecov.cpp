#include "models/providers/codecov/codecov.h"

#include "models/domain/base/text.h"

namespace runboard::codecov {
namespace {

constexpr qint64 mostUploads = 1000;

/// From the counts, as the `coverage` beside them is 0 where there are no lines.
std::optional<Coverage> coverageOfTotals(const Json &totals)
{
    const auto count = [&](std::string_view key) {
        return std::clamp<qint64>(totals[key].integer().value_or(0), 0, INT_MAX);
    };
    return Coverage::of({count("files"), count("hits"), count("misses"), count("partials")});
}

qint64 uploadsIn(const Json &totals)
{
    return std::clamp<qint64>(totals["sessions"].integer().value_or(1), 1, mostUploads);
}

/// Codecov counts a commit's uploads, and does not name them here.
QStringList uploadLegs(qint64 count)
{
    QStringList legs;
    for (qint64 number = 1; number <= count; ++number)
        legs.append(u"upload %1"_s.arg(number));
    legs.sort();
    return legs;
}

/// A re-run uploads again. More uploads than all its neighbours have are a sign of that, not of another leg.
void discountReruns(std::vector<CommitCoverage> &commits)
{
    constexpr qsizetype reach = 2;
    for (qsizetype index = 0; commits.size() > reach && index < std::ssize(commits); ++index) {
        qsizetype usual = 0;
        for (qsizetype other = std::max<qsizetype>(0, index - reach);
             other <= index + reach && other < std::ssize(commits); ++other)
            usual = std::max(usual, other == index ? 0 : commits[size_t(other)].legs.size());
        if (QStringList &legs = commits[size_t(index)].legs; legs.size() > usual)
            legs = uploadLegs(usual);
    }
}

} // namespace

Result<std::vector<CommitCoverage>> parseCommits(const Json &body)
{
    if (!body["results"].isArray())
        return lacks(u"results"_s);
    std::vector<CommitCoverage> commits;
    for (const Json &commit : body["results"].items()) {
        const std::optional<Coverage> coverage = coverageOfTotals(commit["totals"]);
        if (coverage && commit["state"].text() == u"complete" && commit["timestamp"].time())
            commits.push_back({.source = CoverageSource::CodecovApi,
                               .commit = commit["commitid"].text(),
                               .branch = commit["branch"].text(),
                               .title = firstLine(commit["message"].text()),
                               .time = *commit["timestamp"].time(),
                               .coverage = coverage,
                               .legs = uploadLegs(uploadsIn(commit["totals"])),
                               .ciFailed = commit["ci_passed"].isBool() && !commit["ci_passed"].isTrue()});
    }
    discountReruns(commits);
    return commits;
}

Result<std::map<qint64, CoverageDiff>> parsePulls(const Json &body)
{
    if (!body["results"].isArray())
        return lacks(u"results"_s);
    std::map<qint64, CoverageDiff> pulls;
    for (const Json &pull : body["results"].items()) {
        // A re-run uploads again, so more uploads than the base has are no sign of another leg.
        const qint64 expected = uploadsIn(pull["base_totals"]);
        const CoverageDiff diff{.source = CoverageSource::CodecovApi,
                                .base = coverageOfTotals(pull["base_totals"]),
                                .head = coverageOfTotals(pull["head_totals"]),
                                .patch = coverageOfTotals(pull["patch"]),
                                .baseLegs = uploadLegs(expected),
                                .headLegs = uploadLegs(std::min(expected, uploadsIn(pull["head_totals"])))};
        if (diff.head && pull["pullid"].integer())
            pulls.emplace(*pull["pullid"].integer(), diff);
    }
    return pulls;
}

Result<CoverageReport> parseReport(const Json &body)
{
    if (!body["files"].isArray())
        return lacks(u"files"_s);
    CoverageReport report;
    for (const Json &file : body["files"].items()) {
        CoveredLines lines;
        for (const Json &entry : file["line_coverage"].items()) {
            const std::vector<Json> pair = entry.items();
            // These are no hit counts: 0 is a hit, 1 a miss and 2 a partial.
            const qint64 code = pair.size() == 2 ? pair[1].integer().value_or(-1) : -1;
            if (code >= 0 && code <= 2)
                lines.push_back({qint32(pair[0].integer().value_or(0)), quint16(code == 2), code != 1, code == 2});
        }
        mergeRepeats(lines);
        if (!lines.empty())
            report.emplace(file["name"].text(), std::move(lines));
    }
    return report;
}

Client::Client(Place place, const Connection &connection)
    : m_place(std::move(place))
    , m_client(connection,
               {m_place.server,
                {"Accept: application/json"},
                [](const HttpReply &) { return false; },
                [](const HttpReply &reply) { return Json::parse(reply.body).value_or(Json())["detail"].text(); }})
{
}

template <typename Value>
Result<Value> Client::get(const QString &path, const QueryItems &query, const Call &call,
                          Result<Value> (*parse)(const Json &)) const
{
    QUrl url = m_place.server;
    url.setPath(url.path()
                + u"/api/v2/%1/%2/repos/%3/%4/"_s.arg(m_place.service, m_place.name.section(u'/', 0, 0),
                                                      m_place.name.section(u'/', 1), path));
    return m_client.fetch({.http = {withQuery(url, query)}, .tries = 3}, call,
                          [&](const HttpReply &reply) { return Json::parse(reply.body).and_then(parse); });
}

Result<std::vector<CommitCoverage>> Client::commits(const QString &branch, const Call &call) const
{
    return get(u"commits"_s, {{u"branch"_s, branch}, {u"page_size"_s, u"100"_s}}, call, parseCommits);
}

Result<std::map<qint64, CoverageDiff>> Client::pulls(const Call &call) const
{
    // The server reads a file from its storage for each, so a longer page is slow.
    return get(u"pulls"_s, {{u"page_size"_s, u"20"_s}}, call, parsePulls);
}

Result<CoverageReport> Client::report(const QString &commit, const Call &call) const
{
    return get(u"report"_s, {{u"sha"_s, commit}}, call, parseReport);
}

} // namespace runboard::codecov
