#include "tests/support/snapshot.h"

#include "models/domain/codehost/checksurvey.h"
#include "models/store/codehostrecords.h"
#include "models/store/projects.h"
#include "models/store/runwriter.h"
#include "models/store/workflowfiles.h"
#include "models/topics/projects/scopetext.h"
#include "views/reports/report.h"

namespace runboard::test {

Snapshot Snapshot::of(Index &index, const ScopePtr &scope)
{
    Snapshot all{.scope = scope,
                 .state = scope->state,
                 .listItems = must(index.runs(scope, {}, SIZE_MAX)).runs,
                 .findings = must(index.findings(scope)),
                 .annotations = must(index.annotations(scope)),
                 .cancellations = must(index.cancellations(scope)),
                 .deprecations = must(index.deprecations({scope})),
                 .jobs = must(index.jobs(scope)),
                 .environments = must(index.environments(scope, 20)),
                 .tip = must(index.branchChecks(scope)),
                 .coverage = must(index.coverageTrend(scope)).points,
                 .measured = must(index.coverage(scope, {})).measured};
    std::erase_if(all.deprecations, std::not_fn(&Deprecation::open));
    must(index.forEachRun(
        scope, [&](const ExplainedRun &run) { all.runs.push_back(std::make_shared<const ExplainedRun>(run)); }));
    must(index.forEachPull(scope, [&](const PullSummary &pull) { all.pulls.push_back(pull); }));
    return all;
}

QStringList Snapshot::notes() const
{
    return allNotes(*scope);
}

const PullSummary *Snapshot::findPull(qint64 number) const
{
    const auto found = std::ranges::find(pulls, number, [](const PullSummary &each) { return each.pull.number; });
    return found == pulls.end() ? nullptr : &*found;
}

SnapshotPtr snapshotOf(const DataDirectory &directory, ProjectId id, const Filter &filter, Time now)
{
    Index index(directory);
    return std::make_shared<const Snapshot>(Snapshot::of(index, must(index.scope(id, filter, now))));
}

QByteArray reportText(const QString &format, Index &index, const ScopePtr &scope)
{
    QByteArray text;
    must(writeReport(format, index, {scope}, [&](const QByteArray &bytes) { text += bytes; }));
    return text;
}

StoredProject::StoredProject(const std::vector<Run> &runs, Time syncedAt, const QString &yaml)
    : now(syncedAt)
{
    Project project{.provider = u"github"_s,
                    .remoteId = u"1"_s,
                    .name = u"acme/app"_s,
                    .defaultBranch = u"main"_s,
                    .marks = {.syncedAt = now}};
    project.id = id = must(store::addProject(database, project));
    project.marks.listed.add({Time(), now});
    must(store::updateProject(database, project));
    save(runs);
    if (!yaml.isEmpty())
        saveFile(runs.front(), yaml);
}

void StoredProject::save(const std::vector<Run> &runs)
{
    must(store::saveRuns(database, id, runs));
    must(store::saveDetails(database, id, runs));

    // No other service has reported anything, and no check is required.
    CheckSurvey survey =
        must(store::record<CheckSurvey>(database, must(store::project(database, id)))).value_or(CheckSurvey());
    survey.branches["main"] = {};
    for (const Run &run : std::span(runs).last(std::min<size_t>(runs.size(), 100)))
        survey.commits[run.commit.toStdString()] = {.askedAt = now};
    must(store::saveRecords(database, id, std::vector{survey}));
}

void StoredProject::saveFile(const Run &run, const QString &yaml)
{
    must(store::saveWorkflowFiles(database, id,
                                  {run.workflowId, run.jobNames(), run.created, {{run.workflowPath, yaml}}}));
}

void StoredProject::editPreferences(const std::function<void(Preferences &)> &edit)
{
    must(store::editPreferences(database, id, edit));
}

ScopePtr StoredProject::scope(const Filter &filter)
{
    return must(index.scope(id, filter, now));
}

SnapshotPtr snapshotOf(const std::vector<Run> &runs, Time now, const QString &yaml)
{
    StoredProject stored(runs, now, yaml);
    return std::make_shared<const Snapshot>(Snapshot::of(stored.index, stored.scope()));
}

} // namespace runboard::test
