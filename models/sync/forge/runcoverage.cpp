#include "models/sync/forge/runcoverage.h"

#include "models/domain/text.h"

#include <QRegularExpression>

namespace runboard {
namespace {

constexpr size_t runsAskedForCoverage = 30;

bool mayHoldReport(const Artifact &artifact)
{
    // A report's HTML pages come as hundreds of files beside it.
    static const QRegularExpression page(uR"(\.(html?|css|js|png|svg|gif|ico|woff2?)$)"_s);
    return !artifact.name.contains(page);
}

} // namespace

std::vector<RunArtifact> askRunsForCoverage(ForgePass &pass, const Call &call)
{
    const Project &project = pass.pass.project;
    std::vector<RunArtifact> found;
    size_t considered = 0;
    for (const Run &run : pass.runs) {
        const bool isWanted = isDecided(run.status.outcome) || run.status.outcome == Outcome::Unstable;
        if (!isWanted || !project.follows(run.workflowId) || (run.branch != project.defaultBranch && !run.pullRequest))
            continue;
        if (++considered > runsAskedForCoverage)
            break;
        const auto known = pass.data.coverage.find({CoverageSource::Service, run.commit});
        CommitCoverage entry =
            known == pass.data.coverage.end() ? CommitCoverage{CoverageSource::Service, run.commit} : known->second;
        if (std::ranges::count(entry.runs, run.id) > 0)
            continue;
        const auto artifacts = pass.attempt("coverage of runs", Tr::tr("coverage"), [&] {
            return pass.pass.provider.statedCoverage(run, call)
                .and_then([&](std::optional<Percent> percent) {
                    if (percent && (!entry.coverage || (entry.ofPullRequest && !run.pullRequest)))
                        entry = {CoverageSource::Service,
                                 run.commit,
                                 run.branchLabel(),
                                 run.pullRequest.has_value(),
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
            break;
        for (const Artifact &artifact : *artifacts) {
            if (mayHoldReport(artifact))
                found.push_back({artifact, run.id, run.updated});
        }
        entry.runs.push_back(run.id);
        pass.save(std::vector{entry});
    }
    return found;
}

} // namespace runboard
