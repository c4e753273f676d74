#include "models/store/history/historymerger.h"

#include "models/domain/codehost/codehostdata.h"
#include "models/store/codehostrecords.h"
#include "models/store/coverageartifacts.h"
#include "models/store/excerpts.h"
#include "models/store/must.h"
#include "models/store/projects.h"
#include "models/store/runwriter.h"
#include "models/store/testresults.h"
#include "models/store/workflowfiles.h"

#include <QSet>

namespace runboard::store {

namespace {

constexpr size_t runsMergedAtATime = 150;
constexpr size_t recordsMergedAtATime = 500;

auto fullness(const Run &run)
{
    return std::tuple(run.attempt, !run.live, run.updated);
}

int fullness(FetchState state)
{
    return state == FetchState::Gone ? 1 : 2 * int(state);
}

auto fullness(const Job &job)
{
    return std::tuple(job.isOver(), job.lastAttempt(), job.annotations.has_value(), job.steps.size());
}

/// That one token was refused a log says nothing about another.
auto fullness(const StoredLog &log)
{
    return std::tuple(log.state == StoredLog::State::Read, log.excerpt != 0, log.state == StoredLog::State::Expired);
}

/// Of two records of one thing, the one with the higher rank is kept. `isNewer` says that its store was synced later.
auto rankOf(const PullRequest &pull, bool isNewer)
{
    return std::tuple(pull.updated, pull.isInspected(), isNewer, pull.inspection.checks.size(),
                      pull.patch.coverage.has_value(), pull.codecov.has_value());
}

auto rankOf(const Deployment &deployment, bool isNewer)
{
    return std::tuple(deployment.updated, deployment.status.has_value(), isNewer, isDecided(deployment.outcome()));
}

auto rankOf(const BranchChecks &tip, bool isNewer)
{
    const auto hasEnded = [](const Check &check) { return isDecided(check.status.outcome); };
    return std::tuple(isNewer, tip.checks.size(), std::ranges::count_if(tip.checks, hasEnded));
}

auto rankOf(const CommitCoverage &entry, bool isNewer)
{
    return std::tuple(entry.coverage.has_value(), entry.artifacts.size(), isNewer);
}

auto rankOf(const CommitRange &range, bool /*isNewer*/)
{
    return std::pair(range.isWhole, range.wasAskedForFiles);
}

bool rankOf(const CheckSurvey & /*survey*/, bool isNewer)
{
    return isNewer;
}

bool rankOf(const TrackedIssues & /*issues*/, bool isNewer)
{
    return isNewer;
}

/// They are about the user's own token, so they are taken only where there are none.
bool rankOf(const CodeHostMarks & /*marks*/, bool /*isNewer*/)
{
    return false;
}

/// A store whose clock was ahead is only as new as its latest run shows.
Project withSoundMarks(Database &database, Project project)
{
    if (project.marks.isAheadOf(systemTime()))
        project.marks.rewindTo(must(RunReader(database, project).lastCreated()));
    return project;
}

Project projectIn(Database &target, const Project &theirs)
{
    for (Project &ours : must(projects(target))) {
        if (ours.provider == theirs.provider && ours.server == theirs.server && ours.remoteId == theirs.remoteId)
            return std::move(ours);
    }
    return must(project(target, must(addProject(target, theirs))));
}

bool isSameSource(const ReportOrigin &left, const ReportOrigin &right)
{
    return left.artifactId == right.artifactId && left.name == right.name && left.attempt == right.attempt;
}

qint64 testsFrom(const ReportOrigin &origin, const Run &run)
{
    qint64 tests = -1;
    for (const StoredReport &report : run.testReports) {
        if (isSameSource(report.origin, origin))
            tests = std::max<qint64>(tests, 0) + report.counts.all;
    }
    return tests;
}

} // namespace

HistoryMerger::HistoryMerger(Database &source, const Project &theirs, Database &target)
    : m_source(source)
    , m_target(target)

    , m_theirs(withSoundMarks(source, theirs))
    , m_ours(withSoundMarks(target, projectIn(target, theirs)))
{
}

void HistoryMerger::merge(HistoryTotals &totals, const TransferProgress &progress)
{
    QStringList names;
    for (const auto &[id, name] : must(testNames(m_source, m_theirs.id, 0)))
        names.append(*m_testNames.insert(id, name));
    must(addTestNames(m_target, m_ours.id, names));
    mergeWorkflows();

    std::vector<Run> runs = must(RunReader(m_source, m_theirs).runs({}));
    totals.projects.append(m_ours.name);
    totals.runs += std::ssize(runs);
    for (size_t first = 0; first < runs.size(); first += runsMergedAtATime) {
        if (!progress(double(first) / double(runs.size())))
            throw Failure{{Error::Kind::Cancelled}};
        const std::span some = std::span(runs).subspan(first, std::min(runsMergedAtATime, runs.size() - first));
        std::vector<Run> withJobs(some.begin(), some.end());
        totals.changedRuns += mergeRuns(withJobs);
    }
    mergeRecords<PullRequest>();
    mergeRecords<Deployment>();
    mergeRecords<BranchChecks>();
    mergeRecords<CheckSurvey>();
    mergeRecords<CommitCoverage>();
    mergeRecords<CommitRange>();
    mergeRecords<TrackedIssues>();
    mergeRecords<CodeHostMarks>();
    mergeCoverageReports();

    // Last, so that an import that is cut short claims no runs that it has not brought.
    if (const Project current = withSoundMarks(m_target, must(project(m_target, m_ours.id)));
        areTheirsNewer() && current.marks.credential.isEmpty()) {
        Project adopted = m_theirs;
        adopted.id = current.id;
        adopted.marks.listed.add(current.marks.listed);
        must(updateProject(m_target, adopted));
    }
}

std::map<RunId, Run> HistoryMerger::ownRuns(std::span<const Run> theirs)
{
    std::vector<RunId> ids;
    std::ranges::transform(theirs, std::back_inserter(ids), &Run::id);
    RunReader reader(m_target, m_ours);
    std::vector<Run> runs = must(reader.runsWith(ids));
    must(reader.loadJobs(runs, RunReader::Depth::Everything));
    std::map<RunId, Run> byId;
    for (Run &run : runs)
        byId[run.id] = std::move(run);
    return byId;
}

qint64 HistoryMerger::mergeRuns(std::span<Run> theirs)
{
    must(RunReader(m_source, m_theirs).loadJobs(theirs, RunReader::Depth::Everything));
    const bool reusesIds = m_ours.abilities.reusesRunIds;
    const auto isAnother = [&](const Run &own, const Run &run) {
        return reusesIds && own.started && run.started && own.started != run.started;
    };
    // Of two runs with one id, the older is set aside, as a sync does it.
    const std::map<RunId, Run> namesakes = reusesIds ? ownRuns(theirs) : std::map<RunId, Run>();
    for (Run &run : theirs) {
        if (const auto own = namesakes.find(run.id);
            own != namesakes.end() && isAnother(own->second, run) && run.started < own->second.started)
            run.id.value += u'~' + QString::number(epochSeconds(*run.started));
    }

    const std::map<RunId, Run> before = ownRuns(theirs);
    std::vector<Run> newer;
    std::ranges::copy_if(theirs, std::back_inserter(newer), [&](const Run &run) {
        const auto own = before.find(run.id);
        return own == before.end() || isAnother(own->second, run) || fullness(run) > fullness(own->second);
    });
    must(saveRuns(m_target, m_ours.id, newer, reusesIds));
    mergeDetails(theirs, newer.empty() ? before : ownRuns(theirs));

    RunReader reader(m_target, m_ours);
    return std::ranges::count_if(theirs, [&](const Run &run) {
        const auto own = before.find(run.id);
        return own == before.end() || must(reader.runsWith({&run.id, 1})).at(0).revision != own->second.revision;
    });
}

void HistoryMerger::mergeDetails(std::span<const Run> theirs, const std::map<RunId, Run> &ours)
{
    std::vector<Run> details;
    std::vector<Excerpt> excerpts;
    std::vector<Run> scanned;
    for (const Run &run : theirs) {
        const Run &own = ours.at(run.id);
        QHash<qint64, const Job *> ownJobs;
        for (const Job &job : own.jobs)
            ownJobs.insert(qint64(job.id), &job);
        const bool isCurrent = fullness(run) == fullness(own);
        // On some services a job that runs again keeps its id.
        const bool replacesOwnJobs =
            isCurrent && own.fetchState == FetchState::JobsDue && run.fetchState != FetchState::JobsDue;
        Run &fuller = details.emplace_back(run);
        fuller.jobs.clear();
        for (const Job &job : run.jobs) {
            const Job *known = ownJobs.value(qint64(job.id));
            if (known ? replacesOwnJobs || fullness(job) > fullness(*known) : isCurrent || job.isOver())
                fuller.jobs.push_back(job);
            if (fullness(job.log) > fullness(known ? known->log : StoredLog()))
                excerpts.push_back(
                    {{run.id, job.id}, job.started, job.log.state, must(excerptText(m_source, job.log.excerpt))});
        }
        if (fullness(own.fetchState) >= fullness(run.fetchState))
            fuller.fetchState = own.fetchState;
        if (own.artifacts || !isCurrent)
            fuller.artifacts.reset();

        RunReports reports{run.id, {}};
        for (const StoredReport &report : run.testReports) {
            if (testsFrom(report.origin, run) > testsFrom(report.origin, own))
                reports.second.push_back(must(wholeReport(m_source, report, m_testNames)));
        }
        if (!reports.second.empty())
            must(saveTestReports(m_target, m_ours.id, {&reports, 1}));
        const bool isScanned = run.testScan == TestScan::Done || run.testScan == TestScan::Partial;
        if (isCurrent && isScanned && own.testScan != TestScan::Done && own.testScan != run.testScan)
            scanned.push_back(run);
    }
    must(saveDetails(m_target, m_ours.id, details));
    must(saveExcerpts(m_target, m_ours.id, excerpts));
    must(saveTestScans(m_target, m_ours.id, scanned));
}

void HistoryMerger::mergeWorkflows()
{
    const std::vector<Workflow> own = must(workflows(m_target, m_ours.id));
    std::vector<Workflow> all = own;
    std::vector<Workflow> older = must(workflows(m_source, m_theirs.id));
    if (areTheirsNewer())
        std::swap(all, older);
    for (Workflow &workflow : older) {
        // The later sync did not list it, so it has been deleted.
        workflow.active = false;
        if (std::ranges::count(all, workflow.id, &Workflow::id) == 0)
            all.push_back(std::move(workflow));
    }
    if (!std::ranges::is_permutation(all, own))
        must(saveWorkflows(m_target, m_ours.id, all));

    QHash<std::pair<QString, QStringList>, qsizetype> ownFiles;
    const auto filesIn = [](const WorkflowFiles &files) {
        return files.texts.size() - std::ranges::count(files.texts, QString());
    };
    for (const WorkflowFiles &files : must(workflowFiles(m_target, m_ours.id)))
        ownFiles.insert({files.workflowId, files.jobNames}, filesIn(files));
    for (const WorkflowFiles &files : must(workflowFiles(m_source, m_theirs.id))) {
        if (filesIn(files) > ownFiles.value({files.workflowId, files.jobNames}, -1))
            must(saveWorkflowFiles(m_target, m_ours.id, files));
    }
}

template <typename Record>
void HistoryMerger::mergeRecords()
{
    std::vector<Record> fuller;
    must(forEachRecord<Record>(m_source, m_theirs, {}, [&](Record theirs) {
        const std::optional<Record> own = must(record<Record>(m_target, m_ours, {.key = keyOfRecord(theirs)}));
        if (!own || rankOf(theirs, areTheirsNewer()) > rankOf(*own, m_ours.marks.syncedAt > m_theirs.marks.syncedAt))
            fuller.push_back(std::move(theirs));
        if (fuller.size() == recordsMergedAtATime)
            must(saveRecords(m_target, m_ours.id, std::exchange(fuller, {})));
        return true;
    }));
    must(saveRecords(m_target, m_ours.id, fuller));
}

void HistoryMerger::mergeCoverageReports()
{
    for (const CommitCoverage &entry : must(records<CommitCoverage>(m_source, m_theirs))) {
        if (entry.source != CoverageSource::Artifacts)
            continue;
        QSet<QString> read;
        for (const CoverageArtifact &own : must(coverageArtifactsOf(m_target, m_ours.id, entry.commit))) {
            if (own.state == CoverageArtifact::State::Read)
                read.insert(own.artifact.id);
        }
        for (const CoverageArtifact &theirs : must(coverageArtifactsOf(m_source, m_theirs.id, entry.commit))) {
            if (theirs.state != CoverageArtifact::State::Read || read.contains(theirs.artifact.id))
                continue;
            must(addCoverageArtifacts(m_target, m_ours.id, {theirs}));
            must(saveCoverageArtifact(m_target, m_ours.id, theirs,
                                      must(coverageReport(m_source, m_theirs.id, theirs.artifact.id))));
        }
    }
}

} // namespace runboard::store
