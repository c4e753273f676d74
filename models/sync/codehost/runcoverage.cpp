#include "models/sync/codehost/runcoverage.h"

#include "models/domain/base/text.h"
#include "models/formats/coverage/coveragefile.h"

namespace runboard {
namespace {

constexpr size_t runsAskedForCoverage = 30;

bool isWorthAsking(const Run &run, const CodeHostPass &pass)
{
    const Project &project = pass.pass.project;
    const Outcome outcome = run.status.outcome;
    const auto isItsHead = [&](const auto &entry) { return entry.second.head == run.commit; };
    return (isDecided(outcome) || outcome == Outcome::Waiting) && !run.live && project.follows(run.workflowId)
        && (run.branch == project.defaultBranch || run.pullRequest || std::ranges::any_of(pass.data.pulls, isItsHead));
}

} // namespace

std::vector<RunArtifact> askRunsForCoverage(CodeHostPass &pass, const Call &call)
{
    // The mark goes when other artifacts come to be wanted.
    const bool asksAgain = !pass.data.marks.artifacts;
    std::vector<RunArtifact> found;
    size_t considered = 0;
    for (const Run &run : pass.runs) {
        if (!isWorthAsking(run, pass))
            continue;
        if (++considered > runsAskedForCoverage)
            break;
        const CommitCoverage *known = pass.coverage(CoverageSource::Service, run.commit);
        CommitCoverage entry = known ? *known : CommitCoverage{CoverageSource::Service, run.commit};
        const bool wasAsked = std::ranges::count(entry.runs, run.id) > 0;
        if (wasAsked && !asksAgain)
            continue;
        const bool ofPullRequest = run.pullRequest || run.branch != pass.pass.project.defaultBranch;
        const auto artifacts = pass.attempt("coverage of runs", Tr::tr("coverage"), [&] {
            return pass.pass.provider.statedCoverage(run, call)
                .and_then([&](std::optional<Percent> percent) {
                    if (percent && (!entry.coverage || (entry.ofPullRequest && !ofPullRequest)))
                        entry = {CoverageSource::Service,
                                 run.commit,
                                 run.branchLabel(),
                                 ofPullRequest,
                                 run.title,
                                 run.created,
                                 Coverage{*percent},
                                 {},
                                 {},
                                 entry.runs};
                    return pass.pass.provider.artifacts(run, call);
                })
                .or_else([](const Error &error) {
                    return error.kind == Error::Kind::NotFound ? Result<std::vector<Artifact>>() : failure(error);
                });
        });
        if (!artifacts)
            return found;
        for (const Artifact &artifact : *artifacts) {
            if (mayBeCoverageReport(artifact.name))
                found.push_back({artifact, run.id, run.updated});
        }
        if (!wasAsked)
            entry.runs.push_back(run.id);
        pass.save(std::vector{entry});
    }
    if (asksAgain)
        pass.data.marks.artifacts = {pass.horizon, pass.pass.now};
    return found;
}

} // namespace runboard
