#include "models/index/engine/digester.h"

#include "models/analysis/runs/causes.h"
#include "models/domain/projects/watched.h"
#include "models/index/engine/failures.h"
#include "models/index/engine/follower.h"
#include "models/index/engine/runs.h"

namespace runboard::indexing {

namespace {

constexpr size_t runsInABatch = 48;

std::vector<RunRow> staleRows(IndexedProject &project, const RunSelection &selection, const std::string &condition,
                              size_t most)
{
    return rowsOf(project, selection, {.condition = "stale AND " + condition, .limit = most, .index = "runs_stale"});
}

qint64 staleCount(IndexedProject &project, const RunSelection &selection, const std::string &condition)
{
    Query row(project.sql(),
              "SELECT count(*) " + selection.clauses(project, "runs_stale") + " AND stale AND " + condition);
    row.nextRow();
    return row.integer();
}

QString failureWords(const ExplainedRun &run, const RunSummary &summary)
{
    QStringList words;
    if (summary.hasFailure()) {
        for (const Execution *job : run.latestJobs()) {
            if (isFailure(job->outcome))
                words.append(job->label());
        }
    }
    if (summary.errors.first)
        words.append(shortened(summary.errors.first->headline(), 300));
    for (const Stoppage &stoppage : summary.stoppages)
        words << causeKey(stoppage.cause) << stoppage.by.mid(0, 3);
    return words.join(u'\n').toCaseFolded();
}

/// Until when a new run could turn out to have superseded this one.
std::optional<Time> supersedableUntil(const ExplainedRun &run, const Project &project)
{
    Run cancelled = run.run;
    if (!project.abilities.namesSupersededRuns) {
        for (const Execution &job : run.executions) {
            if (job.job.status.outcome == Outcome::Cancelled)
                cancelled.jobs.push_back(job.job);
        }
    }
    return cancelled.jobs.empty() ? std::nullopt : std::optional(supersessionWindow(cancelled).to);
}

/// Returns how many runs it digested.
size_t digestBatch(IndexedProject &project, const RunSelection &selection, const std::string &condition)
{
    std::vector<RunRow> rows;
    project.write([&] {
        rows = staleRows(project, selection, condition, runsInABatch);
        std::vector<Run> stored = must(project.storedRuns().runsWith(idsOf(rows)));
        // Only a store that was replaced lacks a run.
        if (stored.size() != rows.size())
            throwDamaged();
        giveBranches(project, stored);

        Query save(project.sql(), "INSERT OR REPLACE INTO digests VALUES (?, ?)");
        Query update(project.sql(), R"(
            UPDATE runs SET stale = 0, outcome = ?, duration = ?, has_jobs = ?, has_tests = ?, watched = ?, job_names = ?, layout = ?, supersedable_until = ?, failures = ?
            WHERE id = ?)");
        Explainer &explainer = project.explainer();
        std::vector<RunPlace> places;
        for (auto row = rows.begin(); const ExplainedRunPtr &each : explainer.explained(
                                          std::move(stored), RunReader::Depth::Reports, excerptsOf(project))) {
            const ExplainedRun &run = *each;
            const qint64 id = row++->id;
            const auto keep = [&]<typename Digest>(const Digest &digest) {
                save.run(firstDigestId<Digest>(Owner::Run) + id, project.packed(digest));
            };
            const bool watched = isWatched(run.run, project.project());
            const RunListItem brief = RunListItem::of(run);
            keep(brief);
            keep(Troubles::of(run));
            keep(RunTally::of(run, watched));
            keep(JobTally::of(run));
            keep(AnnotationTally::of(run));
            keep(CancellationTally::of(run));
            keep(DeprecationTally::of(run, watched));
            keep(FlakeTally::of(run));
            keep(UsageTally::of(run));
            keep(JobCostTally::of(run, watched));
            keep(PoolTally::of(run));
            keep(MachineTally::of(run));
            keep(RunLoad::of(run, watched));
            keep(RunSpread::of(run, watched));
            RunTests tests = RunTests::of(run, explainer.testedJobsOf(run), watched);
            tests.dropMessages();
            keep(tests);
            saveFailures(project, id, run);

            const QString &jobNames = explainer.jobNamesOf(run);
            update.run(run.outcome, run.duration ? std::optional(run.duration->count()) : std::nullopt,
                       !run.executions.empty(), tests.saysAnything(), watched, project.idOf(jobNames),
                       explainer.layoutStamp(run.run.workflowId, jobNames, run.run.created),
                       supersedableUntil(run, project.project()), failureWords(run, brief.summary), id);
            places.push_back(RunPlace::of(run.run));
        }
        markSpansStale(project, places);
    });
    return rows.size();
}

} // namespace

void digestRuns(IndexedProject &project, const RunSelection &selection, const std::string &condition)
{
    if (selection.workflowIds.isEmpty())
        return;
    const qint64 total = staleCount(project, selection, condition);
    RunSelection rest = selection;
    for (qint64 left = total; left > 0;) {
        project.reportProgress(left, total);
        // Narrowed, so that each batch need not pass over the same stale runs outside the selection.
        const std::vector<RunRow> next = staleRows(project, rest, condition, 1);
        if (next.empty())
            break;
        rest.created.to = next.front().created + 1s;
        left -= qint64(digestBatch(project, rest, condition));
    }
}

bool digestSome(IndexedProject &project)
{
    const RunSelection all = followedRuns(project);
    const qint64 stale = all.workflowIds.isEmpty() ? 0 : staleCount(project, all, "true");
    if (stale > 0) {
        project.reportProgress(stale, runCount(project));
        digestBatch(project, all, "true");
    }
    return addUpSpans(project, Time::min(), 8) || stale > 0;
}

void readDigested(IndexedProject &project, const RunSelection &selection, const std::function<void()> &work)
{
    for (bool isWhole = false; !isWhole;) {
        digestRuns(project, selection);
        if (!selection.rows)
            addUpSpans(project, selection.created.from);
        // Another process may have added runs in between.
        project.read([&] {
            isWhole = staleRows(project, selection, "true", 1).empty();
            if (isWhole)
                work();
        });
    }
}

} // namespace runboard::indexing
