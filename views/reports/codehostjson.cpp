#include "views/reports/codehostjson.h"

#include "models/wording/pulltext.h"

namespace runboard::reportjson {
namespace {

JsonValue percentJson(std::optional<Percent> percent)
{
    return percent ? JsonValue(percent->floored()) : JsonValue();
}

JsonValue totalsJson(const std::optional<Coverage> &coverage)
{
    if (!coverage)
        return {};
    const auto count = [&](auto part) {
        return coverage->counts ? json(std::invoke(part, *coverage->counts)) : JsonValue();
    };
    return {{"percent", percentJson(coverage->percent)}, {"files", count(&CoverageCounts::files)},
            {"lines", count(&CoverageCounts::lines)},    {"hits", count(&CoverageCounts::hits)},
            {"misses", count(&CoverageCounts::misses)},  {"partials", count(&CoverageCounts::partials)}};
}

JsonValue coverageJson(const CoverageDiff &diff)
{
    // In the order of the enum.
    constexpr std::array bases{"", "merge-base", "base-commit", "earlier-run"};
    return {
        {"base", totalsJson(diff.base)},
        {"head", totalsJson(diff.head)},
        {"patch", totalsJson(diff.patch)},
        {"change", percentJson(diff.change())},
        {"complete", diff.isComplete()},
        {"text", json(diff.text())},
        {"source", json(coverageSourceKey(diff.source))},
        {"basis", json(QString::fromLatin1(bases.at(size_t(diff.basis))))},
        {"base_commit", json(diff.baseCommit)},
        {"head_commit", json(diff.headCommit)},
        {"base_legs", json(diff.baseLegs)},
        {"head_legs", json(diff.headLegs)},
        {"notes", json(diff.notes)},
    };
}

JsonValue fileJson(const FileComparison &file)
{
    return {{"path", json(file.path)},
            {"base", totalsJson(Coverage::of(file.base))},
            {"head", totalsJson(Coverage::of(file.head))},
            {"patch", totalsJson(Coverage::of(file.patch))},
            {"uncovered", file.uncoveredLines()},
            {"indirect", jsonArray(file.indirect, [](const IndirectChange &change) { return change.line; })}};
}

} // namespace

JsonValue checkJson(const PullCheck &each)
{
    // In the order of the enum.
    constexpr std::array kinds{"job", "app", "status"};
    const Check &check = each.check;
    return {
        {"name", json(check.name)},
        {"outcome", json(outcomeKey(each.outcome()))},
        {"blame", each.blame() ? json(blameKey(*each.blame())) : JsonValue()},
        {"probable", each.isProbable()},
        {"required", each.isRequired},
        {"kind", kinds.at(size_t(check.kind))},
        {"by", json(check.maker)},
        {"description", json(check.description)},
        {"url", json(check.url)},
    };
}

JsonValue pullJson(const PullSummary &summary)
{
    const PullRequest &pull = summary.pull;
    const std::optional<bool> conflicts =
        pull.isOpen() && pull.isInspected() ? pull.inspection.conflicts : std::nullopt;
    return {
        {"number", pull.number},
        {"title", json(pull.title)},
        {"state", json(pullStateKey(pull.state))},
        {"draft", pull.draft},
        {"author", json(pull.author)},
        {"labels", json(pull.labels)},
        {"branch", json(pull.branch)},
        {"fork", json(pull.fork)},
        {"base_branch", json(pull.baseBranch)},
        {"commit", json(pull.head)},
        {"updated", json(pull.updated)},
        {"url", json(pull.url)},
        {"review", json(reviewKey(pull.inspection.review))},
        {"conflicts", conflicts ? JsonValue(*conflicts) : JsonValue()},
        {"outcome", summary.outcome() ? json(outcomeKey(*summary.outcome())) : JsonValue()},
        {"summary", json(holdUpsText(summary).text())},
        {"only_inherits", summary.onlyInherits()},
        {"checks", jsonArray(summary.checks, checkJson)},
        {"runs", jsonArray(summary.runs, [](const RunListItem &run) { return json(run.run.id.value); })},
        {"merge_queue_runs",
         jsonArray(summary.queueRuns, [](const RunListItem &run) { return json(run.run.id.value); })},
        {"commits_behind", summary.commitsBehind},
        {"coverage", summary.coverage ? coverageJson(withNotes(*summary.coverage, pull)) : JsonValue()},
    };
}

JsonValue deploymentJson(const Deployed &deployed)
{
    const auto &[deployment, pull] = deployed;
    return {
        {"id", json(deployment.id)},
        {"environment", json(deployment.environment)},
        {"outcome", json(outcomeKey(deployment.outcome()))},
        {"commit", json(deployment.commit)},
        {"ref", json(deployment.ref)},
        {"creator", json(deployment.creator)},
        {"created", json(deployment.created)},
        {"url", json(deployment.url)},
        {"pull_request", pull ? json(pull->number) : JsonValue()},
    };
}

JsonValue pointJson(const CoveragePoint &point)
{
    return {{"commit", json(point.entry.commit)},
            {"time", json(point.entry.time)},
            {"source", json(coverageSourceKey(point.entry.source))},
            {"complete", point.isComplete()},
            {"totals", totalsJson(point.entry.coverage)}};
}

JsonValue comparisonJson(const CoverageComparison &comparison)
{
    JsonValue value = coverageJson(comparison.totals);
    value["files"] = jsonArray(comparison.files, fileJson);
    value["unsettled"] = json(comparison.unsettled);
    return value;
}

} // namespace runboard::reportjson
