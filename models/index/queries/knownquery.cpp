#include "models/index/queries/knownquery.h"

#include "models/formats/knownerrorblock.h"
#include "models/index/engine/digester.h"
#include "models/index/engine/failures.h"
#include "models/index/engine/runs.h"
#include "models/store/excerpts.h"

namespace runboard::indexing {

namespace {

constexpr int occurrencesComparedForSpread = 500;

/// With the errors of one job, the best first, and the place among them of the one that was asked for.
using FailedJob = std::pair<std::vector<ErrorOccurrence>, size_t>;

std::vector<ErrorOccurrence> errorsOfJob(IndexedProject &project, qint64 run, qint64 job)
{
    std::vector<ErrorOccurrence> errors;
    Query rows(
        project.sql(),
        "SELECT value FROM failures INDEXED BY failures_by_run WHERE run = ? AND job = ? AND error <> 0 ORDER BY id");
    for (rows.with(run, job); rows.nextRow();)
        errors.push_back(project.unpacked<ErrorOccurrence>(rows.bytes()));
    return errors;
}

std::optional<FailedJob> latestJobWith(IndexedProject &project, qint64 error)
{
    Query row(
        project.sql(),
        "SELECT run, job FROM failures INDEXED BY failures_by_error WHERE error = ? AND project = ? ORDER BY created DESC LIMIT 1");
    if (!row.with(error, project.id()).nextRow())
        return std::nullopt;
    const qint64 run = row.integer();
    std::vector<ErrorOccurrence> errors = errorsOfJob(project, run, row.integer());
    const auto place =
        std::ranges::find(errors, error, [](const ErrorOccurrence &each) { return errorNumber(each.error.key); })
        - errors.begin();
    return FailedJob{std::move(errors), size_t(place)};
}

QStringList linesIn(const QByteArray &excerpt)
{
    const Log log(excerpt);
    QStringList lines;
    for (int line = 0; line < log.lineCount(); ++line)
        lines.append(log.text(line));
    return lines;
}

/// The lines of the latest failures' logs on which a slow pattern would take longest.
QStringList longestRecentLines(IndexedProject &project)
{
    constexpr qsizetype mostLines = 20;
    QStringList lines;
    for (const QByteArray &excerpt : must(store::latestExcerpts(project.store(), project.id(), 5)))
        lines += linesIn(excerpt);
    std::ranges::stable_sort(lines, std::greater(), &QString::size);
    return lines.mid(0, mostLines);
}

} // namespace

IndexedKnownIssues::IndexedKnownIssues(IndexedProject &project, Time now)
    : m_project(project)
    , m_tracked(project.record<TrackedIssues>().value_or(TrackedIssues()).issues)
    , m_issues(*this, project.project(), m_tracked,
               !project.record<CodeHostMarks>().value_or(CodeHostMarks()).refusals.contains(CodeHostMarks::issuesPart),
               now)
{
}

std::vector<Circumstances> IndexedKnownIssues::circumstancesOf(const QString &error, TimeRange created,
                                                               const QString &branch)
{
    Query rows(m_project.sql(), R"(
        SELECT circumstances FROM failures INDEXED BY failures_by_error
        WHERE error = ? AND project = ? AND created >= ? AND created < ? AND (? OR label = ?) ORDER BY created DESC LIMIT ?)");
    std::vector<Circumstances> found;
    for (rows.with(errorNumber(error), m_project.id(), created.from, created.to, branch.isEmpty(),
                   m_project.find(branch), occurrencesComparedForSpread);
         rows.nextRow();)
        found.push_back(m_project.unpacked<Circumstances>(rows.bytes()));
    return found;
}

ExplainedRunPtr IndexedKnownIssues::run(const RunId &id)
{
    const std::vector<ExplainedRunPtr> runs = explainedRuns(m_project, {id});
    return runs.empty() ? nullptr : runs.front();
}

QStringList IndexedKnownIssues::linesOf(qint64 excerpt)
{
    return linesIn(must(store::excerptText(m_project.store(), excerpt)));
}

RuleMatcher &IndexedKnownIssues::matcherFor(const KnownRule &rule)
{
    return m_project.connections()
        .matchers.try_emplace({rule.texts, rule.isPattern, rule.excludesLog}, rule)
        .first->second;
}

std::optional<KnownAs> IndexedKnownIssues::ofError(qint64 error)
{
    const std::optional<FailedJob> job = m_issues.isEmpty() ? std::nullopt : latestJobWith(m_project, error);
    return job ? m_issues.ofOccurrence(job->first, job->second, {}) : std::nullopt;
}

void IndexedKnownIssues::mark(std::vector<Finding> &findings)
{
    if (m_issues.isEmpty())
        return;
    std::vector<RunId> evidence;
    for (const Finding &finding : findings) {
        if (finding.error)
            evidence.push_back(finding.evidence->run);
    }
    readDigested(m_project, selectionOf(m_project, evidence), [&] { m_issues.mark(findings); });
}

RuleMatches IndexedKnownIssues::errorsMatching(const KnownRule &rule)
{
    RuleMatches matches;
    readDigested(m_project, followedRuns(m_project), [&] {
        matches = {};
        RuleMatcher matcher(rule);
        Query rows(
            m_project.sql(),
            "SELECT error, count(*), max(created) FROM failures INDEXED BY failures_by_error WHERE project = ? AND error <> 0 GROUP BY error");
        for (rows.with(m_project.id()); !matcher.fault() && rows.nextRow();) {
            m_project.stopIfCancelled();
            if (const auto [errors, place] = *latestJobWith(m_project, rows.integer());
                matchesError(matcher, *this, errors, place))
                matches.errors.push_back({errors[place].error, int(rows.integer()), rows.time()});
        }
        matches.fault = matcher.fault();
    });
    std::ranges::stable_sort(matches.errors, std::greater(), &RuleMatches::Match::count);
    return matches;
}

std::vector<CodeHostOutline::UnusableRule> IndexedKnownIssues::unusableRules()
{
    std::vector<CodeHostOutline::UnusableRule> unusable;
    std::optional<QStringList> lines;
    for (const TrackedIssue &issue : m_tracked) {
        if (issue.closed || (issue.block.isEmpty() && !issue.isByOutsider))
            continue;
        const Result<KnownRule> rule = issue.isByOutsider
            ? failure(Error::Kind::Forbidden,
                      Tr::tr("its author is no member of the m_project, as far as the token can see"))
            : parseKnownErrorBlock(issue.block);
        if (!rule) {
            unusable.push_back({issue.number, rule.error().message});
            continue;
        }
        RuleMatcher &matcher = matcherFor(*rule);
        if (rule->isPattern && matcher.readsLogs()) {
            lines = lines ? lines : longestRecentLines(m_project);
            matcher.matches(*lines);
        }
        if (matcher.fault())
            unusable.push_back({issue.number, {}, matcher.fault()});
    }
    return unusable;
}

} // namespace runboard::indexing
