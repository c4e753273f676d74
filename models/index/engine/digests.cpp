#include "models/index/engine/digests.h"

#include "models/index/engine/packedfields.h"

namespace runboard::indexing {

Troubles Troubles::of(const ExplainedRun &run)
{
    Troubles troubles{run.run.event};
    for (const Execution &job : run.executions) {
        if (isFailure(job.outcome) || isFailure(job.job.status.outcome))
            troubles.jobs.append(job.key());
    }
    if (run.executions.empty() && run.run.fetchState == FetchState::JobsDue)
        troubles.jobs.append(QString());
    return troubles;
}

void deleteDigests(SqlConnection &sql, ProjectId project)
{
    Query ofRuns(sql, "DELETE FROM digests WHERE id IN (SELECT ? + id FROM runs WHERE project = ?)");
    Query ofSpans(sql, "DELETE FROM digests WHERE id IN (SELECT ? + id FROM spans WHERE project = ?)");
    for (size_t kind = 0; kind < std::tuple_size_v<Digests>; ++kind) {
        ofRuns.run(firstDigestId(kind, Owner::Run), project);
        ofSpans.run(firstDigestId(kind, Owner::Span), project);
    }
}

template <typename Value>
QByteArray pack(const Value &value, TextWriter &idOf)
{
    Packer packer(idOf);
    packer.put(value);
    return packer.finish();
}

template <typename Value>
Value unpack(const QByteArray &bytes, TextReader &textOf, const QHash<QString, QString> &workflowNames)
{
    return Unpacker(bytes, textOf, workflowNames).take<Value>();
}

#define RUNBOARD_PACKED(Type)                                                                                          \
    template QByteArray pack(const Type &, TextWriter &);                                                              \
    template Type unpack(const QByteArray &, TextReader &, const QHash<QString, QString> &);

RUNBOARD_PACKED(RunTally)
RUNBOARD_PACKED(JobTally)
RUNBOARD_PACKED(AnnotationTally)
RUNBOARD_PACKED(CancellationTally)
RUNBOARD_PACKED(DeprecationTally)
RUNBOARD_PACKED(FlakeTally)
RUNBOARD_PACKED(RunListItem)
RUNBOARD_PACKED(Troubles)
RUNBOARD_PACKED(RunTests)
RUNBOARD_PACKED(RunLoad)
RUNBOARD_PACKED(RunSpread)
RUNBOARD_PACKED(UsageTally)
RUNBOARD_PACKED(JobCostTally)
RUNBOARD_PACKED(PoolTally)
RUNBOARD_PACKED(MachineTally)
RUNBOARD_PACKED(BranchState)
RUNBOARD_PACKED(RecentCoverage)
RUNBOARD_PACKED(PullRequest)
RUNBOARD_PACKED(Explanation)
RUNBOARD_PACKED(Circumstances)
RUNBOARD_PACKED(ErrorOccurrence)

#undef RUNBOARD_PACKED

} // namespace runboard::indexing
