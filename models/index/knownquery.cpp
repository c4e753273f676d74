#include "models/index/knownquery.h"

#include "models/analysis/errors/testnames.h"
#include "models/analysis/findings/findings.h"
#include "models/analysis/matrix/jobname.h"
#include "models/analysis/runs/symptoms.h"
#include "models/domain/links.h"
#include "models/domain/text.h"
#include "models/formats/knownerrorblock.h"
#include "models/index/digester.h"
#include "models/index/failures.h"
#include "models/index/runs.h"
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

/// All its separate failures, and a build or lint error beside one of another class, or the other way round.
std::vector<ErrorOccurrence> causesIn(IndexedProject &project, const Link &link)
{
    const std::vector<ExplainedRunPtr> runs = explainedRuns(project, {link.run});
    const Execution *job = runs.empty() || !link.job ? nullptr : runs.front()->find(*link.job);
    std::vector<ErrorOccurrence> causes;
    for (const JobError &error : job ? job->errors : QList<JobError>()) {
        if (error.isSeparate
            || (error.errorClass != job->error()->errorClass
                && (isDeterministic(error) || isDeterministic(*job->error()))))
            causes.push_back({.excerpt = job->job.log.excerpt, .error = error});
    }
    QSet<QString> named;
    for (const ErrorOccurrence &cause : causes)
        named.insert(cause.error.key);
    for (const JobError &failure : job ? job->failures.found() : QList<JobError>()) {
        if (failure.isSeparate && !failure.isGuess && !named.contains(failure.key))
            causes.push_back({.excerpt = job->job.log.excerpt, .error = failure});
        named.insert(failure.key);
    }
    // It stands for those that were not kept, which no rule can match.
    if (job && job->failures.gap() == Gap::Kind::TooManyFailures)
        causes.push_back({.error = {.isSeparate = true}});
    return causes;
}

/// A match may begin in the log above an error. One that lies wholly elsewhere counts only if no cause is known.
class FailureText
{
public:
    FailureText(IndexedProject &project, std::span<const ErrorOccurrence> errors, size_t place)
        : m_project(project)
        , m_errors(errors)
        , m_place(place)
    {
    }

    bool isMatchedBy(RuleMatcher &rule)
    {
        const auto matches = [&](const ErrorOccurrence &each) { return rule.matches(each.error); };
        const JobError &error = m_errors[m_place].error;
        if (rule.matches(error))
            return true;
        if (m_place > 0 || !rule.readsLogs())
            return false;
        if (!error.namesACause())
            return std::ranges::none_of(m_errors.subspan(1), matches) && rule.matches(logLines());

        const QStringList own = error.annotation.message.split(u'\n');
        const QStringList above(logLines().begin(), std::ranges::find_if(logLines(), [&](const QString &line) {
                                    return line.contains(own.first());
                                }));
        return rule.matches(above + own) && !rule.matches(above);
    }

private:
    const QStringList &logLines()
    {
        if (!m_lines) {
            const Log log(must(store::excerptText(m_project.store(), m_errors.front().excerpt)));
            m_lines.emplace();
            for (int line = 0; line < log.lineCount(); ++line)
                m_lines->append(log.text(line));
        }
        return *m_lines;
    }

    IndexedProject &m_project;
    std::span<const ErrorOccurrence> m_errors;
    size_t m_place;
    std::optional<QStringList> m_lines;
};

RuleMatcher &matcherFor(IndexedProject &project, const KnownRule &rule)
{
    return project.connections()
        .matchers.try_emplace({rule.texts, rule.isPattern, rule.excludesLog}, rule)
        .first->second;
}

/// The lines of the latest failures' logs on which a slow pattern would take longest.
QStringList longestRecentLines(IndexedProject &project)
{
    constexpr qsizetype mostLines = 20;
    QStringList lines;
    for (const QByteArray &excerpt : must(store::latestExcerpts(project.store(), project.id(), 5))) {
        const Log log(excerpt);
        for (int line = 0; line < log.lineCount(); ++line)
            lines.append(log.text(line));
    }
    std::ranges::stable_sort(lines, std::greater(), &QString::size);
    return lines.mid(0, mostLines);
}

/// A move to another shard is no spread.
QString configurationOf(const Circumstances &where)
{
    QStringList parts{where.workflow, where.axes.isEmpty() ? where.job : splitJobName(where.job).base()};
    for (const auto &[axis, value] : where.axes) {
        if (axis != shardAxis && axis != shardCountAxis)
            parts.append(value);
    }
    return parts.join(u'\n');
}

} // namespace

KnownIssues::KnownIssues(IndexedProject &project, Time now)
    : m_project(project)
{
    const std::vector<TrackedIssue> tracked = project.record<TrackedIssues>().value_or(TrackedIssues()).issues;
    for (KnownIssue mark : project.project().preferences.known) {
        const auto issue =
            std::ranges::find(tracked, issueNumberOf(project.project(), mark.issue), &TrackedIssue::number);
        if (issue != tracked.end())
            mark.closed = issue->closed;
        if (mark.until.value_or(Time::max()) > now)
            m_issues.emplace_back(mark, matcherFor(project, mark.rule));
    }
    // They may have been closed since the token was last allowed to read them.
    if (project.record<CodeHostMarks>().value_or(CodeHostMarks()).refusals.contains(CodeHostMarks::issuesPart))
        return;
    for (const TrackedIssue &issue : tracked) {
        if (const Result<KnownRule> rule = parseKnownErrorBlock(issue.block))
            m_issues.emplace_back(KnownIssue{.issue = issue.url,
                                             .owner = issue.assignee,
                                             .note = issue.title,
                                             .rule = *rule,
                                             .since = issue.updated,
                                             .closed = issue.closed,
                                             .isFromTracker = true},
                                  matcherFor(project, *rule));
    }
}

KnownAs::Standing KnownIssues::standingOf(const KnownIssue &issue, const QString &error, const QString &branch)
{
    const auto configurations = [&](TimeRange created, bool onBranch) {
        Query rows(m_project.sql(), R"(
            SELECT circumstances FROM failures INDEXED BY failures_by_error
            WHERE error = ? AND project = ? AND created >= ? AND created < ? AND (? OR label = ?) ORDER BY created DESC LIMIT ?)");
        QSet<QString> found;
        for (rows.with(errorNumber(error), m_project.id(), created.from, created.to, !onBranch, m_project.find(branch),
                       occurrencesComparedForSpread);
             rows.nextRow();)
            found.insert(configurationOf(m_project.unpacked<Circumstances>(rows.bytes())));
        return found;
    };
    // An old branch may still have what has been mended.
    if (issue.closed && !configurations({*issue.closed, Time::max()}, !branch.isEmpty()).isEmpty())
        return KnownAs::Standing::Recurred;
    const QSet<QString> before = configurations({Time::min(), issue.since}, false);
    return before.isEmpty() || before.contains(configurations({issue.since, Time::max()}, !branch.isEmpty()))
        ? KnownAs::Standing::Holds
        : KnownAs::Standing::Spread;
}

std::optional<KnownAs> KnownIssues::ofOccurrence(std::span<const ErrorOccurrence> errors, size_t place,
                                                 const QString &branch)
{
    FailureText text(m_project, errors, place);
    std::optional<KnownAs> best;
    for (auto &[issue, rule] : m_issues) {
        if (holds(best) || !text.isMatchedBy(rule))
            continue;
        if (const KnownAs::Standing standing = standingOf(issue, errors[place].error.key, branch);
            !best || standing < best->standing)
            best = {issue, standing};
    }
    return best;
}

bool KnownIssues::isOtherMentionKnown(std::span<const ErrorOccurrence> errors, size_t place, const QString &branch)
{
    const JobError &own = errors[place].error;
    for (size_t other = 0; other < errors.size() && !own.test.isEmpty(); ++other) {
        const JobError &mention = errors[other].error;
        if (other != place && !mention.test.isEmpty() && areKeysOfOneTest(testKey(own.test), testKey(mention.test))
            && holds(ofOccurrence(errors, other, branch)))
            return true;
    }
    return false;
}

std::optional<KnownAs> KnownIssues::ofError(qint64 error)
{
    const std::optional<FailedJob> job = m_issues.empty() ? std::nullopt : latestJobWith(m_project, error);
    return job ? ofOccurrence(job->first, job->second, {}) : std::nullopt;
}

std::optional<KnownAs> KnownIssues::ofKey(const Finding &finding) const
{
    for (const auto &[issue, rule] : m_issues) {
        if (issue.finding != finding.key)
            continue;
        const Time latest = finding.citedJob ? finding.citedJob->run.created : finding.when;
        return KnownAs{issue,
                       issue.closed && latest >= issue.closed          ? KnownAs::Standing::Recurred
                           : issue.state != hashOfState(finding.state) ? KnownAs::Standing::Spread
                                                                       : KnownAs::Standing::Holds};
    }
    return std::nullopt;
}

std::optional<KnownAs> KnownIssues::ofFinding(const Finding &finding, const QSet<QString> &withFindings)
{
    std::optional<KnownAs> byKey = ofKey(finding);
    if (holds(byKey) || !finding.error || finding.kind() == Finding::Kind::Fixed)
        return byKey;
    std::vector<ErrorOccurrence> errors = causesIn(m_project, *finding.evidence);
    const auto keyOf = [](const ErrorOccurrence &each) { return each.error.key; };
    if (std::ranges::count(errors, finding.error->key, keyOf) == 0)
        errors = {{.error = *finding.error}};

    // A breakage stands for all the errors of its job that have no finding of their own, so all must be known.
    std::optional<KnownAs> known;
    bool areOthersKnown = true;
    for (size_t place = 0; place < errors.size(); ++place) {
        if (keyOf(errors[place]) == finding.error->key)
            known = ofOccurrence(errors, place, finding.branch);
        else if (finding.kind() == Finding::Kind::Broken && !withFindings.contains(keyOf(errors[place]))
                 && (errors[place].error.isSeparate || isDeterministic(errors[place].error)))
            areOthersKnown = areOthersKnown
                && (holds(ofOccurrence(errors, place, finding.branch))
                    || isOtherMentionKnown(errors, place, finding.branch));
    }
    // And so must the tests that fail in the same way elsewhere.
    for (JobError other = *finding.error; const QString &test : finding.tests.mid(1)) {
        other.test = test;
        other.annotation.message.clear();
        areOthersKnown =
            areOthersKnown && std::ranges::any_of(m_issues, [&](auto &each) { return each.second.matches(other); });
    }
    if (holds(known) && !areOthersKnown)
        known->standing = KnownAs::Standing::Spread;
    return known ? known : byKey;
}

void KnownIssues::mark(std::vector<Finding> &findings)
{
    if (m_issues.empty())
        return;
    QSet<QString> withFindings;
    std::vector<RunId> evidence;
    for (const Finding &finding : findings) {
        if (!finding.error)
            continue;
        evidence.push_back(finding.evidence->run);
        if (finding.kind() != Finding::Kind::Fixed)
            withFindings.insert(finding.error->key);
    }
    readDigested(m_project, selectionOf(m_project, evidence), [&] {
        for (Finding &finding : findings)
            finding.known = ofFinding(finding, withFindings);
    });
}

RuleMatches errorsMatching(IndexedProject &project, const KnownRule &rule)
{
    RuleMatches matches;
    readDigested(project, followedRuns(project), [&] {
        matches = {};
        RuleMatcher matcher(rule);
        Query rows(
            project.sql(),
            "SELECT error, count(*), max(created) FROM failures INDEXED BY failures_by_error WHERE project = ? AND error <> 0 GROUP BY error");
        for (rows.with(project.id()); !matcher.fault() && rows.nextRow();) {
            project.stopIfCancelled();
            if (const auto [errors, place] = *latestJobWith(project, rows.integer());
                FailureText(project, errors, place).isMatchedBy(matcher))
                matches.errors.push_back({errors[place].error, int(rows.integer()), rows.time()});
        }
        matches.fault = matcher.fault();
    });
    std::ranges::stable_sort(matches.errors, std::greater(), &RuleMatches::Match::count);
    return matches;
}

std::vector<CodeHostOutline::UnusableRule> unusableRulesOf(IndexedProject &project)
{
    std::vector<CodeHostOutline::UnusableRule> unusable;
    std::optional<QStringList> lines;
    for (const TrackedIssue &issue : project.record<TrackedIssues>().value_or(TrackedIssues()).issues) {
        if (issue.closed || (issue.block.isEmpty() && !issue.isByOutsider))
            continue;
        const Result<KnownRule> rule = issue.isByOutsider
            ? failure(Error::Kind::Forbidden,
                      Tr::tr("its author is no member of the project, as far as the token can see"))
            : parseKnownErrorBlock(issue.block);
        if (!rule) {
            unusable.push_back({issue.number, rule.error().message});
            continue;
        }
        RuleMatcher &matcher = matcherFor(project, *rule);
        if (rule->isPattern && matcher.readsLogs()) {
            lines = lines ? lines : longestRecentLines(project);
            matcher.matches(*lines);
        }
        if (matcher.fault())
            unusable.push_back({issue.number, {}, matcher.fault()});
    }
    return unusable;
}

} // namespace runboard::indexing
