#include "models/sync/commitlooker.h"

#include "models/domain/base/text.h"
#include "models/domain/projects/watched.h"
#include "models/providers/clone.h"
#include "models/providers/common/codehost.h"
#include "models/store/codehostrecords.h"
#include "models/store/projects.h"
#include "models/sync/changefetcher.h"
#include "models/sync/codehost/keptchecks.h"
#include "models/sync/codehost/pullfetcher.h"
#include "models/sync/logfetcher.h"
#include "models/sync/workflowfetcher.h"
#include <QRegularExpression>
#include <QSet>
#include <ranges>

namespace runboard {

namespace {

/// Enough to get past those that were cancelled.
constexpr size_t baseRunsSearched = 300;
constexpr size_t mostEarlierFailures = 8;
/// Two show which numbers of an error vary from one time to the next.
constexpr int failuresOfABase = 2;

/// The same for all shards of a job, between which a test may move.
QString nameWithoutDigits(const Job &job)
{
    static const QRegularExpression digits(uR"(\d+)"_s);
    return QString(job.name).remove(digits);
}

bool lacksItsLog(const Job &job)
{
    return isFailure(job.status.outcome) && job.hadRunner && job.log.state == StoredLog::State::Unread;
}

} // namespace

CommitLooker::CommitLooker(SyncPass &pass, const std::stop_token &stop)
    : m_pass(pass)
    , m_lister(pass)
    , m_details(pass)
    , m_call{stop, Urgency::Asked, &m_cost}
{
}

Result<CommitLook> CommitLooker::look(const ChangeAddress &address) &&
{
    const Project &project = m_pass.project;
    SyncMarks &marks = m_pass.project.marks;
    marks.syncedAt = m_pass.now;
    marks.wantedFrom = marks.wantedFrom.value_or(m_pass.now - defaultHistory);
    m_look.survey = store::record<CheckSurvey>(m_pass.database, project).value_or(std::nullopt).value_or(CheckSurvey());
    m_look.survey.isOverdue = false;

    auto latest = meanwhile([this] { return m_pass.provider.latestRuns(m_call); });
    auto workflows = meanwhile([this] { return m_pass.provider.workflows(m_call); });
    std::future<CommitRuns> ofCommit =
        address.commit.isEmpty() ? std::future<CommitRuns>() : askForRuns(address.commit);
    const Result<std::optional<PullRequest>> pull = findPull(address);
    if (!pull)
        return failure(pull.error());

    PullRequest &change = m_look.change = pull->value_or(PullRequest());
    m_look.tip = change.head;
    if (ofCommit.valid())
        change.head = address.commit;
    else
        ofCommit = askForRuns(change.head);
    const std::function<void()> keepChecks = askForChecks();
    std::function<void()> keepRules = askForRules(change.isUnmerged() ? change.baseBranch : QString());

    const CommitRuns runs = ofCommit.get();
    if (!m_pass.check(runs) || !m_lister.keepLatest(latest.get()) || !m_lister.save(runs->value_or(std::vector<Run>())))
        return failure(m_pass.problems.front());
    m_look.hasAllRuns = runs->has_value();
    if (const Result<std::vector<Workflow>> listed = workflows.get(); m_pass.check(listed, Tr::tr("the workflows")))
        m_pass.check(store::saveWorkflows(m_pass.database, project.id, *listed));
    if (change.isPush()) {
        change = pushOf(change.head, address.branch, ownRuns(), project);
        keepRules = askForRules(change.branch);
    }
    // The commit may have been tested on another branch before it was pushed to this one.
    const bool isDueOnBranch =
        !change.isUnmerged() && address.branch != change.branch && watchedBranches(project).contains(address.branch);
    const std::function<void()> keepWatchedRules = askForRules(isDueOnBranch ? address.branch : QString());

    fetchOwnRuns();
    fetchFailures();
    keepChecks();
    keepRules();
    keepWatchedRules();
    // The service may still name the tip before it.
    if (isDueOnBranch)
        m_look.survey.branches[address.branch.toStdString()].rules.tip = change.head;
    marks.attemptFailed = !m_pass.problems.empty();
    m_look.marks = marks;
    m_pass.round.report.cost = m_cost;
    return std::move(m_look);
}

std::future<CommitLooker::CommitRuns> CommitLooker::askForRuns(const QString &commit)
{
    return meanwhile([this, commit] { return m_pass.provider.runsOfCommit(commit, m_call); });
}

Result<std::optional<PullRequest>> CommitLooker::findPull(const ChangeAddress &address)
{
    CodeHost *host = m_pass.provider.codeHost();
    Result<std::vector<PullRequest>> pulls =
        host ? host->pullRequestsNear(address, m_call) : std::vector<PullRequest>();
    // Without them its base is not known, and neither is what that requires.
    if (!pulls && pulls.error().kind != Error::Kind::NotFound)
        return failure(pulls.error());

    std::optional<PullRequest> best;
    const auto rank = [&](const PullRequest &pull) {
        return std::tuple(pull.isOpen(), pull.head == address.commit, pull.created);
    };
    for (const PullRequest &pull : pulls.value_or(std::vector<PullRequest>())) {
        const QString owner = (pull.fork.isEmpty() ? m_pass.project.name : pull.fork).section(u'/', 0, 0);
        const bool isOfItsBranch =
            pull.isOpen() && pull.branch == address.branch && owner.compare(address.owner, Qt::CaseInsensitive) == 0;
        const bool isItsHead = pull.head == address.commit && pull.baseBranch != address.branch;
        if ((address.pull ? pull.number == *address.pull : isItsHead || isOfItsBranch)
            && (!best || rank(pull) > rank(*best)))
            best = pull;
    }
    if (!best && address.pull)
        return failure(
            Error::Kind::BadInput,
            Tr::tr("%1 has no pull request with the number %2.").arg(m_pass.project.name).arg(*address.pull));
    if (!best)
        return best;

    const Result<std::optional<PullRequest>> before =
        store::record<PullRequest>(m_pass.database, m_pass.project, {.key = QString::number(best->number)});
    if (before && *before)
        carryOver(**before, m_pass.project.marks.sweptAt.value_or(Time()), *best);
    m_pass.checkSaved(store::saveRecords(m_pass.database, m_pass.project.id, std::vector{*best}));
    return best;
}

std::function<void()> CommitLooker::askForChecks()
{
    CodeHost *host = m_pass.provider.codeHost();
    if (!host)
        return [] {};

    PullRequest &change = m_look.change;
    CheckSurvey::Commit &commit = m_look.survey.commits[change.head.toStdString()];
    commit.askedAt = m_pass.now;
    commit.readVersion = commit.version;
    commit.gaps.clear();
    const auto unread = [this](const Error &error) {
        if (!error.isFinal())
            m_pass.note(error, Tr::tr("the checks of the commit"));
        return Gaps{{error.kind == Error::Kind::Forbidden ? Gap::Kind::RefusedChecks : Gap::Kind::UnreadChecks,
                     {},
                     printable(error.message)}};
    };

    if (change.isUnmerged() && m_look.tip == change.head) {
        const std::shared_future replies =
            meanwhile([this, host, change] { return host->inspect({&change, 1}, 1, m_call); }).share();
        return [this, replies, unread, &change, &commit] {
            const Result<Inspection> found = replies.get().empty() ? Inspection() : replies.get().front();
            takeInspection(found ? *found : Inspection{.gaps = unread(found.error()), .isProvisional = true}, ownRuns(),
                           m_pass.project, change);
            change.inspection.version = commit.version;
            m_pass.checkSaved(store::saveRecords(m_pass.database, m_pass.project.id, std::vector{change}));
        };
    }
    const std::shared_future reply =
        meanwhile([this, host, head = change.head] { return host->outsideChecks(head, true, m_call); }).share();
    return [reply, unread, &commit] {
        const Result<BranchChecks> &found = reply.get();
        commit.gaps = found ? found->gaps : unread(found.error());
        commit.checks = withExpiredChecks(found.value_or(BranchChecks()).checks, commit.checks);
        commit.isListed = true;
    };
}

std::function<void()> CommitLooker::askForRules(const QString &branch)
{
    CodeHost *host = m_pass.provider.codeHost();
    if (!host || branch.isEmpty())
        return [] {};
    const std::shared_future reply = meanwhile([this, host, branch] { return host->rulesOf(branch, m_call); }).share();
    return [this, reply, branch] {
        const Result<BranchRules> &rules = reply.get();
        CheckSurvey::Branch &known = m_look.survey.branches[branch.toStdString()] = {rules.value_or(BranchRules())};
        if (!rules)
            known.gaps = {{Gap::Kind::UnreadRules, branch, printable(rules.error().message)}};
        if (!rules && !rules.error().isFinal())
            m_pass.note(rules.error(), Tr::tr("the required checks"));
        if (m_look.change.isPush() && m_look.change.branch == branch)
            m_look.tip = known.rules.tip;
    };
}

std::vector<Run> CommitLooker::stored(const RunQuery &query)
{
    Result<std::vector<Run>> runs = RunReader(m_pass.database, m_pass.project).runs(query);
    return m_pass.check(runs) ? std::move(*runs) : std::vector<Run>();
}

std::vector<Run> CommitLooker::ownRuns()
{
    const PullRequest &change = m_look.change;
    std::vector<Run> runs = stored({.commit = change.head});
    if (m_pass.project.abilities.testsMergedResults && !change.isPush()) {
        for (const Run &merged : stored({.pullRequest = change.number, .limit = 1})) {
            if (merged.commit != change.head)
                runs.push_back(merged);
        }
    }
    return runs;
}

void CommitLooker::fetchOwnRuns()
{
    // One that is beyond the latest page has been in no list.
    if (!m_look.hasAllRuns)
        m_lister.settleUnlisted([this](const Run &run) { return run.commit == m_look.change.head; }, m_call);

    std::vector<Run> runs = ownRuns();
    if (!runs.empty())
        m_look.firstRun = std::ranges::min(runs, {}, &Run::created).created;
    QStringList branches;
    std::ranges::transform(runs, std::back_inserter(branches), &Run::testedBranch);
    branches.removeDuplicates();
    branches.removeAll(QString());
    // What failed on a branch's earlier commits stands until its job passes.
    for (const QString &branch : std::as_const(branches)) {
        m_lister.listBranch(branch, RunLister::Reach::Recent, m_call);
        std::vector<Run> earlier = m_details.due({.branch = branch, .limit = baseRunsSearched});
        std::erase_if(earlier, [this](const Run &run) {
            return run.commit == m_look.change.head || run.status.outcome == Outcome::Passed;
        });
        std::ranges::copy(earlier | std::views::take(mostEarlierFailures), std::back_inserter(runs));
    }
    m_details.fetchWhatIsDue(runs, m_call);
}

std::vector<Run> CommitLooker::baseRunsFor(const Run &run)
{
    const PullRequest &change = m_look.change;
    const auto isAResult = [&](const Run &base) {
        return base.workflowId == run.workflowId && base.testedBranch() == change.baseBranch
            && base.commit != change.head && isDecided(base.status.outcome);
    };
    std::vector<RunQuery> queries{{.created = TimeRange{Time(), run.created + 1s},
                                   .workflowId = run.workflowId,
                                   .branch = change.baseBranch,
                                   .limit = baseRunsSearched},
                                  {.commit = change.baseCommit}};
    if (change.branchLabel() != change.baseBranch)
        queries.push_back({.workflowId = run.workflowId, .branch = change.baseBranch, .limit = baseRunsSearched});

    std::vector<Run> found;
    for (const RunQuery &query : queries) {
        const std::vector<Run> runs = stored(query);
        for (const Run &base :
             runs | std::views::filter(isAResult) | std::views::take(found.empty() ? failuresOfABase : 1)) {
            if (std::ranges::count(found, base.id, &Run::id) == 0)
                found.push_back(base);
            if (!isFailure(base.status.outcome))
                break;
        }
    }
    return found;
}

void CommitLooker::fetchFailures()
{
    const std::vector<Run> failing = runsWithFailures(m_pass, ownRuns());
    if (failing.empty())
        return;

    PullRequest &change = m_look.change;
    m_lister.listBranch(change.baseBranch, RunLister::Reach::Recent, m_call);
    if (change.isPush() && change.branch == change.baseBranch) {
        const std::vector<Run> before = baseRunsFor(failing.front());
        change.baseCommit = before.empty() ? QString() : before.front().commit;
    } else if (change.isPush() && !m_pass.project.preferences.clone.isEmpty()) {
        change.baseCommit = Clone::at(m_pass.project.preferences.clone)
                                .map([&](const Clone &clone) { return clone.mergeBase(change); })
                                .value_or(QString());
    }

    std::vector<Run> ofBase;
    QSet<QString> failedNames;
    std::vector<Link> logs;
    for (const Run &run : failing) {
        std::ranges::move(baseRunsFor(run), std::back_inserter(ofBase));
        for (const Job &job : run.jobs) {
            if (isFailure(job.status.outcome))
                failedNames.insert(nameWithoutDigits(job));
            if (lacksItsLog(job))
                logs.push_back({run.id, job.id});
        }
        // The judge needs the file for its matrix, though the run has not ended.
        m_pass.jobNameSets.push_back(JobNames::of(run));
    }
    m_details.fetchWhatIsDue(ofBase, m_call);
    for (const Run &run : runsWithFailures(m_pass, ofBase)) {
        // Under fail-fast, another job may have met the error first.
        const bool wasCutShort =
            std::ranges::any_of(run.jobs, [](const Job &job) { return job.status.outcome == Outcome::Cancelled; });
        for (const Job &job : run.jobs) {
            if (lacksItsLog(job) && (wasCutShort || failedNames.contains(nameWithoutDigits(job))))
                logs.push_back({run.id, job.id});
        }
    }

    if (m_pass.mayDownload() && !logs.empty())
        readLogs(m_pass, logs, m_call);
    m_look.awaitsLogs = !m_pass.round.failedLogs.empty();
    fetchWorkflowFiles(m_pass, m_pass.jobNameSets, m_call);
    fetchChangedCode(m_pass, change, failing, m_call);
}

} // namespace runboard
