#include "models/sync/codehost/pullfetcher.h"

#include "models/domain/base/text.h"
#include "models/net/call.h"
#include "models/store/runreader.h"
#include "models/sync/codehost/keptchecks.h"

#include <QCryptographicHash>

#include "models/net/hostgate.h"
#include "models/sync/codehost/checksurveyor.h"
#include <set>

namespace runboard {
namespace {

/// Each push to a base branch makes so many of its pull requests due, to learn of conflicts.
constexpr int pullsFollowingTheirBase = 50;
/// A status changes no list, so each of these has a conditional request of its own.
constexpr size_t mostWatchedPulls = 10;

bool isSettled(const Check &check)
{
    return !check.isOutside() || check.status.outcome == Outcome::Passed || check.status.outcome == Outcome::Skipped;
}

} // namespace

void carryOver(const PullRequest &stored, Time checkedAt, PullRequest &listed)
{
    listed.inspection = stored.inspection;
    listed.patch = stored.patch;
    if (listed.head == stored.head) {
        listed.codecov = stored.codecov;
        listed.headChangedAfter = stored.headChangedAfter;
    } else {
        listed.headChangedAfter = std::max(stored.updated, checkedAt);
    }
}

void takeInspection(Inspection found, std::span<const Run> runs, const Project &project, PullRequest &pull)
{
    const Inspection before = std::exchange(pull.inspection, std::move(found));
    Inspection &inspection = pull.inspection;
    inspection.commit = pull.head;
    inspection.stamp = inspection.isProvisional ? QString() : before.stamp;
    inspection.version = before.version;
    // In a long thread it lies beyond the comments that were asked for.
    if (inspection.coverageComment.isEmpty())
        inspection.coverageComment = before.coverageComment;
    if (before.commit == inspection.commit) {
        if (inspection.checks.empty())
            inspection.failingOnBase = before.failingOnBase;
        inspection.checks = withExpiredChecks(std::move(inspection.checks), before.checks);
    }

    std::set<RunId> storedRuns;
    for (const Run &run : runs) {
        if (project.follows(run.workflowId))
            storedRuns.insert(run.id);
    }
    std::erase_if(inspection.checks, [&](const Check &check) { return storedRuns.contains(check.run); });
}

PullFetcher::PullFetcher(CodeHostPass &pass)
    : m_pass(pass)
    , m_data(pass.data)
{
}

void PullFetcher::sync(const Call &call)
{
    m_pass.pass.report(SyncProgress::Stage::PullRequests);
    if (m_pass.runs.empty())
        watchTip(true, call);
    list(call);
    CheckSurveyor(m_pass).survey(call);
    // GitHub starts to look for conflicts when it is first asked.
    const std::vector<PullRequest> undecided = inspect(outdated(), call);

    const bool hasOutsideChecks = hasChecks(Check::Kind::Status) || hasChecks(Check::Kind::App);
    if (!m_pass.runs.empty() && (hasOutsideChecks || m_data.pulls.empty()))
        watchTip(hasChecks(Check::Kind::App), call);
    if (!m_pass.pass.isAnonymous) {
        inspect(undecided, call);
        if (hasOutsideChecks)
            watchOutsideChecks(call);
        watchComments(call);
    }
}

void PullFetcher::inspectOne(qint64 number, const Call &call)
{
    m_pass.pull(number);
    std::vector<PullRequest> pulls = outdated();
    std::erase_if(pulls, [number](const PullRequest &pull) { return pull.number != number; });
    inspect(pulls, call);
}

void PullFetcher::list(const Call &call)
{
    const std::optional<TimeRange> known = m_data.marks.pulls;
    const Time from = m_pass.pass.isAnonymous ? m_pass.pass.now : m_pass.horizon;
    const Time since = known && known->from <= from ? known->to : from;
    auto pulls = m_pass.attempt(CodeHostMarks::pullsPart, Tr::tr("the pull requests"),
                                [&] { return m_pass.codeHost.pullRequests(since, !known || since < known->to, call); });
    if (!pulls)
        return;
    // By the server's clock, which need not be ours.
    Time latest = since;
    for (PullRequest &pull : *pulls) {
        latest = std::max(latest, pull.updated);
        if (const PullRequest *before = m_pass.pull(pull.number))
            carryOver(*before, m_data.marks.checkedAt.value_or(Time()), pull);
    }
    if (m_pass.save(*pulls))
        m_data.marks.pulls = {known ? std::min(known->from, from) : from, latest};
}

std::vector<PullRequest> PullFetcher::stored() const
{
    std::vector<PullRequest> pulls;
    pulls.reserve(m_data.pulls.size());
    for (const auto &[number, pull] : m_data.pulls)
        pulls.push_back(pull);
    std::ranges::stable_sort(pulls, std::greater(),
                             [](const PullRequest &pull) { return std::pair(pull.isOpen(), pull.updated); });
    return pulls;
}

std::vector<Run> PullFetcher::runsAt(const QString &commit) const
{
    Result<std::vector<Run>> runs = RunReader(m_pass.pass.database, m_pass.pass.project).runs({.commit = commit});
    return m_pass.pass.check(runs) ? std::move(*runs) : std::vector<Run>();
}

std::vector<PullRequest> PullFetcher::outdated() const
{
    QHash<QString, QString> tips;

    for (const Run &run : m_pass.runs) {
        if (run.trigger == Trigger::Push && !tips.contains(run.branchLabel()))
            tips.insert(run.branchLabel(), run.commit);
    }
    if (const BranchChecks *tip = m_data.tip(); tip && m_pass.runs.empty())
        tips.insert(tip->branch, tip->commit);

    std::vector<PullRequest> due;
    std::vector<PullRequest> toConfirm;
    for (int place = 0; PullRequest & pull : stored()) {
        const bool followsBase = pull.isOpen() && ++place <= pullsFollowingTheirBase && !m_pass.pass.isAnonymous;
        QString endedRuns;
        for (const Run &run : runsAt(pull.head)) {
            if (!run.live && run.trigger != Trigger::Other && run.trigger != Trigger::Follower
                && run.trigger != Trigger::Schedule)
                endedRuns += u"%1/%2 "_s.arg(run.id.value).arg(run.attempt);
        }
        const QStringList facts{isoText(pull.updated), pull.head, endedRuns,
                                followsBase ? tips.value(pull.baseBranch) : QString(),
                                m_pass.pass.project.marks.credential};
        const QString stamp = QString::fromLatin1(
            QCryptographicHash::hash(facts.join(u'\n').toUtf8(), QCryptographicHash::Sha1).toHex().left(16));
        const CheckSurvey::Commit *surveyed = pull.isOpen() ? m_data.survey.commit(pull.head) : nullptr;
        const QString version = surveyed ? surveyed->version : pull.inspection.version;
        const bool hasChanged = std::exchange(pull.inspection.stamp, stamp) != stamp;
        if (std::exchange(pull.inspection.version, version) != version || hasChanged)
            (hasChanged ? due : toConfirm).push_back(std::move(pull));
    }
    std::ranges::move(toConfirm, std::back_inserter(due));
    return due;
}

std::vector<PullRequest> PullFetcher::inspect(const std::vector<PullRequest> &pulls, const Call &call)
{
    if (pulls.empty() || !m_pass.mayAsk("checks"))
        return {};

    m_data.marks.refusals.erase("checks");
    std::vector<PullRequest> inspected;
    for (auto pull = pulls.begin();
         const Result<Inspection> &found : m_pass.codeHost.inspect(pulls, m_pass.oneByOneLimit, call)) {
        PullRequest updated = *pull++;
        // A commit that is gone is not asked about again.
        if (!found && found.error().kind != Error::Kind::NotFound) {
            m_pass.noteFailure("checks", Tr::tr("the checks of pull requests"), found.error());
            continue;
        }
        takeInspection(found.value_or(Inspection{.gaps = {{Gap::Kind::UnreadChecks}}}), runsAt(updated.head),
                       m_pass.pass.project, updated);
        inspected.push_back(std::move(updated));
    }
    m_pass.save(inspected);
    std::erase_if(inspected, [](const PullRequest &pull) { return !pull.isOpen() || pull.inspection.conflicts; });
    return inspected;
}

bool PullFetcher::hasChecks(Check::Kind kind) const
{
    const auto hasOne = [kind](const std::vector<Check> &checks) {
        return std::ranges::count(checks, kind, &Check::kind) > 0;
    };
    return std::ranges::any_of(m_data.pulls, [&](const auto &entry) { return hasOne(entry.second.inspection.checks); })
        || std::ranges::any_of(m_data.survey.commits, [&](const auto &entry) { return hasOne(entry.second.checks); });
}

void PullFetcher::watchTip(bool withApps, const Call &call)
{
    const QString branch = m_pass.pass.project.defaultBranch;
    std::optional<BranchChecks> tip = m_pass.attempt("tip", Tr::tr("the checks on %1").arg(branch), [&] {
        return m_pass.codeHost.outsideChecks(branch, withApps, call);
    });
    if (!tip || (tip->checks.empty() && !m_data.tip()))
        return;
    const BranchChecks *before = m_data.tip();
    tip->branch = branch;
    if (const auto known = m_data.branchChecks.find(tip->commit); known != m_data.branchChecks.end())
        tip->checks = withExpiredChecks(std::move(tip->checks), known->second.checks);
    tip->firstSeen = before && before->commit == tip->commit ? before->firstSeen : m_pass.pass.now;
    m_pass.save(std::vector{*tip});
}

void PullFetcher::watchOutsideChecks(const Call &call)
{
    std::vector<PullRequest> pulls = stored();
    std::erase_if(pulls, [this](const PullRequest &pull) {
        const bool isQuiet =
            m_pass.pass.now - pull.updated > 24h && std::ranges::all_of(pull.inspection.checks, isSettled);
        return !pull.isOpen() || !pull.isInspected() || isQuiet;
    });
    pulls.resize(m_pass.mayAsk("statuses") ? std::min(pulls.size(), mostWatchedPulls) : 0);
    const bool withApps = hasChecks(Check::Kind::App);
    const auto replies = inParallel(
        pulls, [&](const PullRequest &pull) { return m_pass.codeHost.outsideChecks(pull.head, withApps, call); });
    for (auto pull = pulls.begin(); const Result<BranchChecks> &reply : replies) {
        std::vector<Check> &checks = pull++->inspection.checks;
        if (const auto found = m_pass.attempt("statuses", Tr::tr("commit statuses"), [&] { return reply; })) {
            const auto outside = std::ranges::stable_partition(checks, std::not_fn(&Check::isOutside));
            const std::vector<Check> fresh = withExpiredChecks(found->checks, {outside.begin(), outside.end()});
            checks.erase(outside.begin(), outside.end());
            checks.insert(checks.end(), fresh.begin(), fresh.end());
        }
    }
    m_pass.save(pulls);
}

void PullFetcher::watchComments(const Call &call)
{
    // Codecov edits its comment in place, which need not count as an update of the pull request.
    const auto awaitsEdits = [](const auto &entry) {
        return entry.second.isOpen() && !entry.second.inspection.coverageComment.isEmpty();
    };
    if (std::ranges::none_of(m_data.pulls, awaitsEdits))
        return;
    const auto comments = m_pass.attempt("coverage comments", Tr::tr("the comments on pull requests"),
                                         [&] { return m_pass.codeHost.recentCoverageComments(call); });
    std::vector<PullRequest> pulls;
    for (const auto &[number, comment] : comments.value_or(std::map<qint64, QString>())) {
        if (const auto known = m_data.pulls.find(number); known != m_data.pulls.end())
            pulls.emplace_back(known->second).inspection.coverageComment = comment;
    }
    m_pass.save(pulls);
}

} // namespace runboard
