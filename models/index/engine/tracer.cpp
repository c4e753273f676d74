#include "models/index/engine/tracer.h"

#include "models/analysis/runs/lineage.h"
#include "models/index/engine/conclusions.h"
#include "models/index/engine/pulltable.h"

namespace runboard::indexing {

namespace {

constexpr Seconds stretchLength = Days(14);

qint64 stretchOf(Time time)
{
    return time.time_since_epoch() / stretchLength;
}

/// Newest first. A re-run is an old run that can start a follower, so they are looked for by their update too.
std::vector<Run> runsActiveIn(IndexedProject &project, TimeRange range)
{
    std::vector<Run> runs = must(project.storedRuns().runs({.created = range}));
    for (Run &run : must(project.storedRuns().runs({.updated = range}))) {
        if (run.created < range.from)
            runs.push_back(std::move(run));
    }
    for (Run &run : runs)
        project.giveWorkflowName(run);
    return runs;
}

void traceStretch(IndexedProject &project, qint64 stretch, std::optional<QHash<QString, FollowRule>> &rules)
{
    const TimeRange own{Time(stretch * stretchLength), Time((stretch + 1) * stretchLength)};
    QHash<QString, QString> tested;
    Query rows(
        project.sql(),
        "SELECT remote_id, tested FROM runs INDEXED BY runs_inheriting WHERE project = ? AND created >= ? AND created < ? AND inherits");
    for (rows.with(project.id(), own.from, own.to); rows.nextRow();) {
        const QString id = rows.text();
        tested.insert(id, project.textOf(rows.integer()));
    }
    if (tested.isEmpty())
        return;

    // The next stretch is read too, as a pull request's later turn in the queue replaces its earlier one.
    const TimeRange seen{own.from - Lineage::reach, own.to + stretchLength};
    const auto findPull = [&](qint64 number) {
        const std::optional<PullRequest> pull = listedPull(project, number);
        return pull && pull->closed < seen.to ? pull : std::nullopt;
    };
    if (!rules)
        rules = project.explainer().followRules(project.workflows());
    std::vector<Run> runs = runsActiveIn(project, seen);
    const Lineage lineage(runs, *rules, findPull);

    Query update(project.sql(), "UPDATE runs SET tested = ?, stale = 1 WHERE project = ? AND remote_id = ?");
    for (Run &run : runs) {
        run.inheritedBranch = lineage.branchOf(run);
        const auto before = tested.constFind(run.id.value);
        if (before == tested.cend() || *before == run.testedBranch())
            continue;
        update.run(project.idOf(run.testedBranch()), project.id(), run.id.value);
        for (const QString &branch : {*before, run.testedBranch(), run.branchLabel()})
            forgetConclusion(project, run.workflowId, branch);
    }
}

std::optional<qint64> latestUntraced(IndexedProject &project)
{
    Query row(project.sql(), "SELECT max(stretch) FROM untraced WHERE project = ?");
    row.with(project.id()).nextRow();
    return row.optionalInteger();
}

} // namespace

void markUntraced(IndexedProject &project, const std::set<Time> &times)
{
    std::set<qint64> stretches;
    for (const Time time : times)
        stretches.insert({stretchOf(time) - 1, stretchOf(time), stretchOf(time + Lineage::reach)});
    Query insert(project.sql(), R"(
        INSERT OR IGNORE INTO untraced SELECT ?1, ?2
        WHERE EXISTS (SELECT 1 FROM runs INDEXED BY runs_inheriting WHERE project = ?1 AND created >= ?2 * ?3 AND created < (?2 + 1) * ?3 AND inherits))");
    for (const qint64 stretch : stretches)
        insert.run(project.id(), stretch, stretchLength.count());
}

void markAllUntraced(IndexedProject &project)
{
    Query(project.sql(),
          "INSERT OR IGNORE INTO untraced SELECT project, created / ? FROM runs WHERE project = ? AND inherits")
        .run(stretchLength.count(), project.id());
}

void traceLineage(IndexedProject &project)
{
    std::optional<QHash<QString, FollowRule>> rules;
    while (const std::optional<qint64> stretch = latestUntraced(project)) {
        project.write([&] {
            traceStretch(project, *stretch, rules);
            Query(project.sql(), "DELETE FROM untraced WHERE project = ? AND stretch = ?").run(project.id(), *stretch);
        });
    }
}

} // namespace runboard::indexing
