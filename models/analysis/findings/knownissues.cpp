#include "models/analysis/findings/knownissues.h"

#include "models/analysis/findings/findings.h"
#include "models/analysis/matrix/jobname.h"
#include "models/analysis/runs/symptoms.h"
#include "models/domain/projects/links.h"
#include "models/formats/knownerrorblock.h"

namespace runboard {

namespace {

/// All its separate failures, and a build or lint error beside one of another class, or the other way round.
std::vector<ErrorOccurrence> causesIn(const Execution &job)
{
    std::vector<ErrorOccurrence> causes;
    QSet<QString> named;
    const auto add = [&](const JobError &error) {
        causes.push_back({.excerpt = job.job.log.excerpt, .error = error});
        named.insert(error.key);
    };
    for (const JobError &error : job.errors) {
        if (error.isSeparate
            || (error.errorClass != job.error()->errorClass
                && (isDeterministic(error) || isDeterministic(*job.error()))))
            add(error);
    }
    for (const JobError &failure : job.failures.found()) {
        if (failure.isSeparate && !failure.isGuess && !named.contains(failure.key))
            add(failure);
    }
    // This stands for the failures that were not kept, which no rule can match.
    if (job.failures.gap() == Gap::Kind::TooManyFailures)
        causes.push_back({.error = {.isSeparate = true}});
    return causes;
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

bool matchesError(RuleMatcher &rule, FailureHistory &history, std::span<const ErrorOccurrence> errors, size_t place)
{
    const JobError &error = errors[place].error;
    if (rule.matches(error))
        return true;
    if (place > 0 || !rule.readsLogs())
        return false;

    // A match that lies wholly elsewhere in the log counts only if no cause is known.
    const QStringList log = history.linesOf(errors.front().excerpt);
    if (!error.namesACause()) {
        const auto matches = [&](const ErrorOccurrence &each) { return rule.matches(each.error); };
        return std::ranges::none_of(errors.subspan(1), matches) && rule.matches(log);
    }
    // Otherwise it may begin above the error, and must reach into it.
    const QStringList own = error.annotation.message.split(u'\n');
    const QStringList above(log.begin(),
                            std::ranges::find_if(log, [&](const QString &line) { return line.contains(own.first()); }));
    return rule.matches(above + own) && !rule.matches(above);
}

KnownIssues::KnownIssues(FailureHistory &history, const Project &project, std::span<const TrackedIssue> tracked,
                         bool isTrackerCurrent, Time now)
    : m_history(history)
{
    for (KnownIssue mark : project.preferences.known) {
        const auto issue = std::ranges::find(tracked, issueNumberOf(project, mark.issue), &TrackedIssue::number);
        if (issue != tracked.end())
            mark.closed = issue->closed;
        if (mark.until.value_or(Time::max()) > now)
            m_issues.emplace_back(mark, history.matcherFor(mark.rule));
    }
    if (!isTrackerCurrent)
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
                                  history.matcherFor(*rule));
    }
}

KnownAs::Standing KnownIssues::standingOf(const KnownIssue &issue, const QString &error, const QString &branch)
{
    const auto configurations = [&](TimeRange created, const QString &onBranch) {
        QSet<QString> found;
        for (const Circumstances &where : m_history.circumstancesOf(error, created, onBranch))
            found.insert(configurationOf(where));
        return found;
    };
    // Only its own branch counts, as an old one may still have what has been fixed.
    if (issue.closed && !configurations({*issue.closed, Time::max()}, branch).isEmpty())
        return KnownAs::Standing::Recurred;
    const QSet<QString> before = configurations({Time::min(), issue.since}, {});
    return before.isEmpty() || before.contains(configurations({issue.since, Time::max()}, branch))
        ? KnownAs::Standing::Holds
        : KnownAs::Standing::Spread;
}

std::optional<KnownAs> KnownIssues::ofOccurrence(std::span<const ErrorOccurrence> errors, size_t place,
                                                 const QString &branch)
{

    std::optional<KnownAs> best;
    for (auto &[issue, rule] : m_issues) {
        if (holds(best) || !matchesError(rule, m_history, errors, place))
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

std::optional<KnownAs> KnownIssues::ofKey(const Finding &finding) const
{
    for (const auto &[issue, rule] : m_issues) {
        if (issue.finding != finding.key)
            continue;
        const Time latest = finding.citedJob ? finding.citedJob->run.created : finding.when;
        if (issue.closed && latest >= issue.closed)
            return KnownAs{issue, KnownAs::Standing::Recurred};
        return KnownAs{
            issue, issue.state == hashOfState(finding.state) ? KnownAs::Standing::Holds : KnownAs::Standing::Spread};
    }
    return std::nullopt;
}

std::optional<KnownAs> KnownIssues::ofFinding(const Finding &finding, const QSet<QString> &withFindings)
{
    std::optional<KnownAs> byKey = ofKey(finding);
    if (holds(byKey) || !finding.error || finding.kind() == Finding::Kind::Fixed)
        return byKey;
    const ExplainedRunPtr run = m_history.run(finding.evidence->run);
    const Execution *job = run && finding.evidence->job ? run->find(*finding.evidence->job) : nullptr;
    // Annotations may name only some of a job's failures.
    if (job && finding.kind() == Finding::Kind::Broken && job->failures.gap() == Gap::Kind::UnreadLog)
        return byKey;
    std::vector<ErrorOccurrence> errors = job ? causesIn(*job) : std::vector<ErrorOccurrence>();
    const auto keyOf = [](const ErrorOccurrence &each) { return each.error.key; };
    if (std::ranges::count(errors, finding.error->key, keyOf) == 0)
        errors = {{.error = *finding.error}};

    // A breakage stands for all the errors of its job that have no finding of their own, so all must be known.
    std::optional<KnownAs> known;
    // A job that now times out, or fails in a way that no rule reads, is not the failure that is known.
    bool areOthersKnown = !job || finding.kind() != Finding::Kind::Broken || !finding.error->namesACause()
        || std::ranges::any_of(job->errors, &JobError::namesACause);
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
    QSet<QString> withFindings;
    for (const Finding &finding : findings) {
        if (finding.error && finding.kind() != Finding::Kind::Fixed)
            withFindings.insert(finding.error->key);
    }
    for (Finding &finding : findings)
        finding.known = ofFinding(finding, withFindings);
}

} // namespace runboard
