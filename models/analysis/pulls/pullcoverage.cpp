#include "models/analysis/pulls/pullcoverage.h"

#include "models/formats/coverage/coveragewords.h"

namespace runboard {

namespace {

std::optional<PullCoverage> coverageFromArtifacts(const PullRequest &pull, const CoverageRecords &records)
{
    constexpr CoverageSource source = CoverageSource::Artifacts;
    const std::optional<CommitCoverage> head = records.find(source, pull.head);
    if (!head || (!head->coverage && head->problems.isEmpty()))
        return std::nullopt;
    if (!head->coverage)
        return PullCoverage{{.source = source, .notes = head->problems}};

    const bool knowsDiff = pull.patch.commit == pull.head && !pull.patch.mergeBase.isEmpty();
    const QString start = knowsDiff ? pull.patch.mergeBase : pull.baseCommit;
    std::optional<CommitCoverage> base = records.find(source, start);
    const bool isExact = base && base->coverage;
    if (!isExact)
        base = records.nearestEarlier(source, pull.baseBranch, records.firstBuilt(start).value_or(head->time));

    CoverageDiff diff = coverageBetween(base ? &*base : nullptr, *head);
    using enum CoverageDiff::Basis;
    if (base)
        diff.basis = !isExact ? EarlierRun : knowsDiff ? MergeBase : BaseCommit;
    if (pull.patch.commit == pull.head && pull.patch.artifacts == head->artifacts) {
        diff.patch = pull.patch.coverage;
        diff.notes += pull.patch.notes;
    }
    return PullCoverage{diff, !base};
}

std::optional<PullCoverage> coverageFromService(const PullRequest &pull, const CoverageRecords &records)
{
    const std::optional<CommitCoverage> head = records.find(CoverageSource::Service, pull.head);
    if (!head || !head->coverage)
        return std::nullopt;
    const std::optional<CommitCoverage> base = records.nearestEarlier(head->source, pull.baseBranch, head->time);
    CoverageDiff diff = coverageBetween(base ? &*base : nullptr, *head);
    diff.basis = base ? CoverageDiff::Basis::EarlierRun : CoverageDiff::Basis::Unstated;
    return PullCoverage{diff};
}

std::optional<PullCoverage> asStated(const std::optional<CoverageDiff> &diff, const QString &earlierCommit = {})
{
    return diff ? std::optional(PullCoverage{.diff = *diff, .earlierCommit = earlierCommit}) : std::nullopt;
}

} // namespace

CoverageDiff coverageBetween(const CommitCoverage *base, const CommitCoverage &head)
{
    CoverageDiff diff{.source = head.source,
                      .head = head.coverage,
                      .headCommit = head.commit,
                      .headLegs = head.legs,
                      .notes = head.problems};
    if (base) {
        diff.base = base->coverage;
        diff.baseCommit = base->commit;
        diff.baseLegs = base->legs;
        diff.notes += base->problems;
        diff.notes.removeDuplicates();
    }
    return diff;
}

std::optional<PullCoverage> pullCoverage(const PullRequest &pull, const CoverageRecords &records)
{
    // Codecov's API names no commits, so only its comment can tell that the figures are of an earlier one.
    const std::optional<CoverageDiff> comment = parseCodecovComment(pull.inspection.coverageComment);
    const QString earlierCommit =
        comment && !pull.head.startsWith(comment->headCommit) ? comment->headCommit : QString();
    std::optional<CoverageDiff> api = pull.codecov;
    if (api && comment)
        api->notes += comment->notes;
    const std::array found{coverageFromArtifacts(pull, records), asStated(api, earlierCommit),
                           asStated(comment, earlierCommit), coverageFromService(pull, records),
                           asStated(pull.isInspected() ? coverageInChecks(pull.inspection.checks) : std::nullopt)};
    // The first of several that are equally good.
    return *std::ranges::min_element(found, {}, [](const std::optional<PullCoverage> &each) {
        return std::tuple(!each, !each || !each->diff.base || !each->diff.head,
                          !each || !(each->diff.head || each->diff.patch));
    });
}

} // namespace runboard
