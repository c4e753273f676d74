#include "models/sync/codehost/codehostsync.h"

#include "models/domain/base/text.h"
#include "models/net/call.h"
#include "models/net/hostgate.h"
#include "models/sync/codehost/checksurveyor.h"
#include "models/sync/codehost/codecovfetcher.h"
#include "models/sync/codehost/coveragefetcher.h"
#include "models/sync/codehost/deploymentfetcher.h"
#include "models/sync/codehost/issuefetcher.h"
#include "models/sync/codehost/pullfetcher.h"

namespace runboard::codehost {
namespace {

constexpr size_t downloadsInBackgroundPass = 96;

std::optional<CodeHostPass> openCodeHost(SyncPass &pass, Terms terms)
{
    if (!pass.provider.codeHost() || pass.isHalted())
        return std::nullopt;
    CodeHostPass codeHost{pass, *pass.provider.codeHost(), terms.thorough};
    if (terms.frugal)
        codeHost.oneByOneLimit = terms.inBackground ? 1 : 3;
    return codeHost.load() ? std::optional(std::move(codeHost)) : std::nullopt;
}

/// Some services list no base commit. Once it is merged, the branch would give an empty diff.
QString diffStart(const PullRequest &pull)
{
    return pull.baseCommit.isEmpty() && pull.isOpen() ? pull.baseBranch : pull.baseCommit;
}

void identifyViewer(CodeHostPass &codeHost, const Call &call)
{
    CodeHostMarks &marks = codeHost.data.marks;
    const QString &credential = codeHost.pass.project.marks.credential;
    if (codeHost.pass.isAnonymous || codeHost.pass.isHalted() || marks.viewerCredential == credential)
        return;
    // An app's token belongs to nobody, and is refused.
    const Result<QString> login = codeHost.codeHost.viewer(call);
    if (login || login.error().isFinal()) {
        marks.viewer = login.value_or(QString());
        marks.viewerCredential = credential;
    }
}

Result<PullRequest> withPatchFacts(SyncPass &pass, PullRequest pull, const CommitCoverage &head, const Diff &diff)
{
    return mergedReport(pass, head.artifacts).map([&](CoverageReport report) {
        const CoverageDiff totals = compareCoverage({}, {}, std::move(report), diff).totals;
        pull.patch = {pull.head, head.artifacts, diff.mergeBase, totals.patch, totals.notes};
        return pull;
    });
}

/// Only of open pull requests: each costs a request.
void syncPatchCoverage(CodeHostPass &codeHost, const Call &call)
{
    std::vector<std::pair<PullRequest, CommitCoverage>> due;
    for (const auto &[number, pull] : codeHost.data.pulls) {
        const CommitCoverage *head =
            pull.isOpen() ? codeHost.coverageOf(CoverageSource::Artifacts, pull.head) : nullptr;
        if (head && (pull.patch.commit != pull.head || pull.patch.artifacts != head->artifacts))
            due.emplace_back(pull, *head);
    }
    if (codeHost.pass.isHalted())
        return;
    const auto diffs = inParallel(
        due, [&](const auto &each) { return codeHost.codeHost.diff(diffStart(each.first), each.first.head, call); });
    for (auto diff = diffs.begin(); auto &[pull, head] : due) {
        const Result<Diff> &found = *diff++;
        if (found) {
            if (const Result<PullRequest> known = withPatchFacts(codeHost.pass, pull, head, *found);
                codeHost.pass.check(known))
                codeHost.save(std::vector{*known});
        } else if (found.error().isFinal()) {
            pull.patch = {.commit = pull.head,
                          .artifacts = head.artifacts,
                          .notes = {Tr::tr("Could not fetch the diff: %1").arg(found.error().message)}};
            codeHost.save(std::vector{pull});
        } else {
            codeHost.pass.note(found.error(), Tr::tr("a pull request's diff"));
        }
    }
}

Result<CoverageReport> linesOfCommit(CodeHostPass &codeHost, CoverageSource source, const QString &commit,
                                     const Call &call)
{
    if (commit.isEmpty())
        return CoverageReport();
    if (source == CoverageSource::Artifacts) {
        const CommitCoverage *entry = codeHost.coverageOf(source, commit);
        return mergedReport(codeHost.pass, entry ? entry->artifacts : QStringList());
    }
    const std::optional<codecov::Client> client = codecovClient(codeHost);
    if (!client)
        return failure(Error::Kind::Forbidden, Tr::tr("Codecov is no longer asked about this project."));
    return client->report(commit, call);
}

} // namespace

void syncReviews(SyncPass &pass, Terms terms, const Call &call)
{
    std::optional<CodeHostPass> codeHost = openCodeHost(pass, terms);
    if (!codeHost)
        markSurveyOverdue(pass);
    // Without a token even an unchanged list costs one of 60 requests an hour.
    if (!codeHost || (terms.frugal && !terms.thorough && codeHost->data.marks.checkedAt > pass.now - 1h))
        return;
    PullFetcher(*codeHost).sync(call);
    syncDeployments(*codeHost, call);
    syncTrackedIssues(*codeHost, call);
    // Only notices need it, and only the window gives those.
    if (terms.inBackground)
        identifyViewer(*codeHost, call);
    if (terms.frugal)
        codeHost->data.marks.checkedAt = pass.now;
    codeHost->saveMarks();
}

bool syncCoverage(SyncPass &pass, Terms terms, const Call &call)
{
    std::optional<CodeHostPass> codeHost = openCodeHost(pass, terms);
    if (!codeHost)
        return false;
    const bool hasMore =
        CoverageFetcher(*codeHost).sync(terms.inBackground ? downloadsInBackgroundPass : SIZE_MAX, call);
    syncPatchCoverage(*codeHost, call);
    syncCodecov(*codeHost, call);
    codeHost->saveMarks();
    return hasMore && !pass.isHalted();
}

Done inspectPull(SyncPass &pass, qint64 number, const Call &call)
{
    if (std::optional<CodeHostPass> codeHost = openCodeHost(pass, {.thorough = true}))
        PullFetcher(*codeHost).inspectOne(number, call);
    return pass.problems.empty() ? Done() : failure(pass.problems.front());
}

Result<ComparisonPtr> compareLines(SyncPass &pass, const CoverageDiff &totals, std::optional<qint64> pull,
                                   const Call &call)
{
    std::optional<CodeHostPass> codeHost = openCodeHost(pass, {});
    if (!codeHost || totals.source > CoverageSource::CodecovApi || !totals.head)
        return std::make_shared<const CoverageComparison>(CoverageComparison{totals});
    const PullRequest *request = pull ? codeHost->pull(*pull) : nullptr;

    CoverageDiff known = totals;
    if (request) {
        known.headCommit = request->head;
        known.notes.removeIf([&](const QString &note) { return request->patch.notes.contains(note); });
    }
    std::optional<Diff> diff;
    if (const QString start = request ? diffStart(*request) : known.baseCommit; !start.isEmpty()) {
        if (Result<Diff> fetched = codeHost->codeHost.diff(start, known.headCommit, call))
            diff = std::move(*fetched);
        else
            known.notes.append(Tr::tr("Could not fetch the diff: %1").arg(fetched.error().message));
    }
    // Codecov's list of pull requests names no commits.
    if (request && known.source == CoverageSource::CodecovApi && known.base)
        known.baseCommit = diff ? diff->mergeBase : request->baseCommit;

    Result<CoverageReport> head = linesOfCommit(*codeHost, known.source, known.headCommit, call);
    if (!head)
        return failure(head.error());
    CoverageComparison comparison = compareCoverage(
        known, linesOfCommit(*codeHost, known.source, known.baseCommit, call).value_or(CoverageReport()),
        std::move(*head), diff);
    // The totals stay those that the lists and the reports show.
    comparison.totals.base = totals.base;
    comparison.totals.head = totals.head;
    if (totals.patch)
        comparison.totals.patch = totals.patch;

    const CommitCoverage *entry = codeHost->coverageOf(CoverageSource::Artifacts, known.headCommit);
    if (request && diff && entry && (request->patch.commit != request->head || request->patch.mergeBase.isEmpty())) {
        if (const Result<PullRequest> updated = withPatchFacts(pass, *request, *entry, *diff))
            codeHost->save(std::vector{*updated});
    }
    return std::make_shared<const CoverageComparison>(std::move(comparison));
}

} // namespace runboard::codehost
