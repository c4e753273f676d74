#pragma once

#include "models/analysis/cost/costtallies.h"
#include "models/analysis/coverage/history.h"
#include "models/analysis/findings/flakes.h"
#include "models/analysis/findings/machines.h"
#include "models/analysis/history/annotationgroups.h"
#include "models/analysis/history/cancellations.h"
#include "models/analysis/history/jobstatistics.h"
#include "models/analysis/judge/outages.h"
#include "models/analysis/tests/runtests.h"
#include "models/store/texts.h"

namespace runboard::indexing {

/// What failed in a run, and so may still stand.
struct Troubles
{
    QString event;
    /// By `keyInWorkflow()`. An empty key stands for jobs that have not been fetched.
    QStringList jobs;

    static Troubles of(const ExplainedRun &run);
};

/// The latest commits of the default branch that have a coverage figure.
struct RecentCoverage
{
    std::vector<CoveragePoint> points;
    /// Absent if there are no older ones.
    std::optional<Time> reachesBackTo;
};

/// A digest is what one kind of query needs of a run. Tallies are kept for spans too.
using Tallies = std::tuple<RunTally, JobTally, AnnotationTally, CancellationTally, DeprecationTally, FlakeTally,
                           UsageTally, JobCostTally, PoolTally, MachineTally>;
using Digests = decltype(std::tuple_cat(Tallies(), std::tuple<RunListItem, Troubles, RunTests, RunLoad, RunSpread>()));

enum class Owner : quint8 { Run, Span };

/// The owner's row id is added to this. Digests of one kind lie together in the file.
constexpr qint64 firstDigestId(size_t kind, Owner owner)
{
    return qint64(2 * kind + size_t(owner)) << 40;
}

template <typename Digest, size_t Kind = 0>
constexpr qint64 firstDigestId(Owner owner)
{
    if constexpr (std::is_same_v<Digest, std::tuple_element_t<Kind, Digests>>)
        return firstDigestId(Kind, owner);
    else
        return firstDigestId<Digest, Kind + 1>(owner);
}

void deleteDigests(SqlConnection &sql, ProjectId project);

template <typename Value>
QByteArray pack(const Value &value, TextWriter &idOf);
template <typename Value>
Value unpack(const QByteArray &bytes, TextReader &textOf, const QHash<QString, QString> &workflowNames);

} // namespace runboard::indexing
