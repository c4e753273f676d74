#include "models/monitor/commitfollower.h"

#include "models/analysis/judge/commitrules.h"
#include "models/topics/jobs/runtext.h"

namespace runboard {

namespace {

constexpr int mostPartialLooks = 6;
constexpr int mostIdleLooks = 3;
/// For so long a service may show a pull request's previous head, or a run's previous attempt.
constexpr auto serviceLag = 2min;

bool awaitsResults(const Ruling &ruling)
{
    using enum Gap::Kind;
    return std::ranges::any_of(ruling.gaps(), [](const Gap &gap) {
        return isPending(gap) && gap.kind != UnlistedRuns && gap.kind != UnreadRuns;
    });
}

} // namespace

CommitFollower::CommitFollower(const SyncEnvironment &environment, const Token &token, ProjectId project,
                               ChangeAddress address, const std::stop_token &stop)
    : m_environment(environment)
    , m_token(token)
    , m_sync(environment, token, stop)
    , m_index(environment.directory)
    , m_project(project)
    , m_address(std::move(address))
    , m_started(environment.clock())
{
}

Done CommitFollower::look()
{
    const bool hadHistory = !m_isFetchingHistory;
    Result<CommitLook> seen = m_sync.look(m_project, m_address, m_report);
    if (!seen)
        return failure(seen.error());

    const PullRequest &change = seen->change;
    m_address.commit = change.head;
    m_hasMovedOn = hasMovedOn(*seen);
    // Until then, what its base requires and what others report on it are not known.
    if (change.isUnmerged() && seen->tip != change.head && !m_hasMovedOn)
        seen->survey.commits[change.head.toStdString()].gaps.push_back(
            {Gap::Kind::UnreadChecks, {}, Tr::tr("its pull request does not show this commit yet")});
    else if (!change.isPush())
        m_address.pull = change.number;

    return answerOnChange(m_index, m_project, change.head, &*seen, m_environment.clock()).map([&](ChangeAnswer answer) {
        if (m_hasMovedOn)
            answer.notes.append(Tr::tr("%1 has moved on to %2; this is about %3.")
                                    .arg(change.branchLabel(), shortHash(seen->tip), shortHash(change.head)));
        for (const Error &problem : m_report.problems)
            answer.notes.append(problem.message);
        answer.notes += m_report.notes;
        m_partialLooks = seen->awaitsLogs || !m_report.problems.empty() ? m_partialLooks + 1 : 0;
        const Gaps &gaps = answer.change.ruling.gaps();
        const bool hasAwaitedEnough = m_environment.clock() > m_started + workflowsAwaitedFor
            && std::ranges::count(gaps, Gap::Kind::AwaitedWorkflow, &Gap::kind) == std::ssize(gaps);
        m_idleLooks = hasAwaitedEnough || (hadHistory && !awaitsResults(answer.change.ruling)) ? m_idleLooks + 1 : 0;
        m_answer = std::move(answer);
    });
}

bool CommitFollower::hasMovedOn(const CommitLook &look)
{
    m_wasTip = m_wasTip || look.tip == look.change.head;
    if (look.tip.isEmpty() || look.tip == look.change.head)
        return false;
    return m_wasTip || look.firstRun.value_or(Time::max()) < m_environment.clock() - serviceLag;
}

bool CommitFollower::isKnownToService() const
{
    return m_wasTip || (m_answer && !m_answer->change.checks.empty());
}

bool CommitFollower::awaitsRerun() const
{
    const auto isAsItWas = [this](const RunListItem &each) {
        return !each.run.live && m_rerunAttempts.contains(attemptKey(each.run));
    };
    return m_environment.clock() < m_rerunAt + serviceLag && std::ranges::any_of(m_answer->change.runs, isAsItWas);
}

WaitState CommitFollower::state(bool untilAllEnd) const
{
    if (!m_answer)
        return WaitState::Pending;
    const PullSummary &change = m_answer->change;
    const WaitState state = change.waitState();
    if (state == WaitState::Ready)
        return state;
    if (change.checks.empty())
        return m_hasMovedOn || m_environment.clock() > m_started + workflowsAwaitedFor ? WaitState::CannotTell : state;
    if (m_partialLooks > 0 && m_partialLooks <= mostPartialLooks)
        return WaitState::Pending;
    if (state == WaitState::HasNewFailure)
        return untilAllEnd && (awaitsResults(change.ruling) || awaitsRerun()) ? WaitState::Pending : state;
    if (awaitsRerun())
        return WaitState::Pending;
    return state == WaitState::Pending && m_idleLooks > mostIdleLooks ? WaitState::CannotTell : state;
}

Seconds CommitFollower::pause() const
{
    const Time now = m_environment.clock();
    const Seconds usual = now < m_started + 2min ? 4s : 10s;
    if (!m_report.quota || !m_report.quota->isHourly)
        return usual;
    // The server counts a window's requests too, so half of what is left stays for that.
    const Quota &quota = *m_report.quota;
    const qint64 looksLeft = std::max<qint64>(1, quota.remaining / 2 / std::max(1, m_report.cost));
    return std::max<Seconds>(usual, (quota.reset - now) / looksLeft);
}

void CommitFollower::fetchHistory()
{
    if (!m_answer || m_history.joinable())
        return;
    const SyncMarks &marks = m_answer->scope->project().marks;
    const bool isRecent = marks.sweptAt > m_environment.clock() - 1h;
    if (isRecent && awaitsResults(m_answer->change.ruling))
        return;
    m_isFetchingHistory = true;
    m_history = std::jthread([this](const std::stop_token &stop) {
        std::ignore = ProjectSync(m_environment, m_token, stop)
                          .sync(m_project, {.mode = SyncRequest::Mode::Background, .thorough = false});
        m_isFetchingHistory = false;
    });
}

void CommitFollower::keepToRun(qint64 number)
{
    std::erase_if(m_answer->change.runs, [number](const RunListItem &each) { return each.run.number != number; });
}

Result<QStringList> CommitFollower::rerunFlakes()
{
    PullSummary change = m_answer->change;
    const auto keyOf = [](const PullCheck &each) { return each.check.run.value + u'/' + each.check.name; };
    for (PullCheck &each : change.checks) {
        if (each.blame() == Blame::Flaky && m_rerunFlakes.contains(keyOf(each)))
            each.attribution = Attribution();
    }
    const std::vector<std::pair<Action, Link>> reruns = change.flakyReruns(m_answer->scope->project().abilities);
    for (const auto &[action, target] : reruns) {
        for (const PullCheck &each : change.checks) {
            if (each.check.run == target.run && target.job.value_or(each.listedAs) == each.listedAs
                && each.blame() == Blame::Flaky)
                m_rerunFlakes.insert(keyOf(each));
        }
    }
    return rerun(reruns);
}

Result<QStringList> CommitFollower::rerunFailures()
{
    return rerun(m_answer->change.failedReruns(m_answer->scope->project().abilities));
}

Result<QStringList> CommitFollower::rerun(std::span<const std::pair<Action, Link>> reruns)
{
    const PullSummary &change = m_answer->change;
    const Project &project = m_answer->scope->project();
    QStringList names;
    for (const std::pair<Action, Link> &each : reruns) {
        const Link &target = each.second;
        const Run &run =
            std::ranges::find(change.runs, target.run, [](const RunListItem &item) { return item.run.id; })->run;
        if (const std::optional<Obstacle> obstacle =
                obstacleToRerun(each.first, run, project, m_token.isPresent(), m_environment.clock()))
            return failure(Error::Kind::BadInput,
                           Tr::tr("%1 cannot be run again. %2").arg(run.label(), obstacleText(*obstacle, project)));
        if (const Done sent = m_sync.perform(
                m_project,
                [&](SyncPass &pass, const Call &call) { return pass.provider.act(each.first, target, call); });
            !sent)
            return failure(sent.error());

        m_rerunAttempts.insert(attemptKey(run));
        m_rerunAt = m_environment.clock();
        const auto job = std::ranges::find(change.checks, target.job, &PullCheck::listedAs);
        names.append(job == change.checks.end() ? Tr::tr("the failed jobs of %1").arg(run.label())
                                                : Tr::tr("%1 of %2").arg(job->check.name, run.label()));
    }
    return names;
}

} // namespace runboard
