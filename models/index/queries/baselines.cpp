#include "models/index/queries/baselines.h"

#include "models/analysis/judge/state.h"
#include "models/analysis/pulls/pullmembership.h"
#include "models/index/engine/digester.h"
#include "models/index/engine/pulltable.h"
#include "models/index/engine/runs.h"
#include "models/index/queries/excusequery.h"

namespace runboard::indexing {

namespace {

/// Enough to get past runs in which a job was cancelled or skipped.
constexpr size_t baseRunsConsulted = 6;
constexpr int earlierTriesConsulted = 4;

} // namespace

Baselines::Baselines(IndexedProject &project, const Scope &scope)
    : m_project(project)
    , m_scope(scope)
    , m_tip(project.record<BranchChecks>())
{
}

Baseline Baselines::of(const PullRequest &pull, std::span<const ExplainedRunPtr> atHead)
{
    Baseline baseline{.failingChecks = pull.inspection.failingOnBase};
    if (pull.isUnmerged() && m_tip && m_tip->branch == pull.baseBranch) {
        for (const Check &check : m_tip->checks) {
            if (isFailure(check.status.outcome))
                baseline.failingChecks.append(check.name);
        }
    }

    std::vector<RunId> ofBase;
    QHash<QString, int> triesLeft;
    for (const ExplainedRunPtr &run : atHead) {
        if (isFailure(run->outcome) || std::ranges::any_of(run->executions, &Execution::wentWrong)) {
            std::ranges::move(baseRunsFor(run->run, pull), std::back_inserter(ofBase));
            triesLeft.insert(run->run.workflowId, earlierTriesConsulted);
        }
    }
    if (triesLeft.isEmpty())
        return baseline;

    baseline.runs = explained(ofBase);
    // A commit that has been merged does not inherit from itself.
    std::erase_if(baseline.runs, [&](const ExplainedRunPtr &run) {
        return run->run.pullRequest == pull.number || run->run.commit == pull.head;
    });
    const std::vector<Run> own = runsOfPull(m_project, pull);
    std::vector<RunId> earlier;
    for (const Run &run : own) {
        if (run.commit != pull.head && triesLeft[run.workflowId]-- > 0)
            earlier.push_back(run.id);
    }
    baseline.tries.assign(atHead.begin(), atHead.end());
    std::ranges::move(explainedRuns(m_project, earlier), std::back_inserter(baseline.tries));

    if (!m_flakes)
        gatherSharedExcuses();
    baseline.flakes = *m_flakes;
    tallyOf<FlakeTally>(m_project, selectionOf(m_project, idsOf(own))).addTo(baseline.flakes);
    baseline.outages = m_outages;
    baseline.errorsOfMachine = [this](const Link &job) {
        const auto errors = m_recurringErrors.constFind(m_faults.machineOf(job));
        return errors == m_recurringErrors.cend() ? nullptr : &*errors;
    };
    return baseline;
}

std::vector<RunId> Baselines::baseRunsFor(const Run &run, const PullRequest &pull)
{
    const RunSelection base{{run.workflowId}, pull.baseBranch};
    const std::string isOwnCode = "trigger <= " + std::to_string(int(Trigger::Manual));
    std::vector<RunId> ids;
    const auto addLatestBefore = [&](Time end) {
        const std::vector<RunRow> decided =
            rowsOf(m_project, base.within({Time::min(), end}),
                   {isOwnCode + " AND " + sqlOutcomes("status", isDecided), baseRunsConsulted});
        const Time start = decided.size() == baseRunsConsulted ? decided.back().created : Time::min();
        std::ranges::move(idsOf(rowsOf(m_project, base.within({start, end}), {isOwnCode, 20 * baseRunsConsulted})),
                          std::back_inserter(ids));
    };
    addLatestBefore(run.created + 1s);
    if (pull.isOpen())
        addLatestBefore(Time::max());
    for (const QString &commit : {pull.baseCommit, pull.patch.mergeBase}) {
        if (!commit.isEmpty()) {
            for (const Run &other : must(m_project.storedRuns().runs({.commit = commit}))) {
                if (other.workflowId == run.workflowId && isOfBranch(other, pull.baseBranch))
                    ids.push_back(other.id);
            }
        }
    }
    return ids;
}

std::vector<ExplainedRunPtr> Baselines::explained(const std::vector<RunId> &ids)
{
    std::vector<ExplainedRunPtr> runs;
    for (const RunId &id : std::set(ids.begin(), ids.end())) {
        const auto [known, isNew] = m_baseRuns.try_emplace(id);
        if (isNew)
            known->second = explainedRuns(m_project, {id});
        std::ranges::copy(known->second, std::back_inserter(runs));
    }
    std::ranges::sort(runs, std::greater(),
                      [](const ExplainedRunPtr &run) { return std::tie(run->run.created, run->run.number); });
    return runs;
}

void Baselines::gatherSharedExcuses()
{
    // The same whatever period is in view, so that no two commands blame differently.
    m_flakes.emplace();
    tallyOf<FlakeTally>(m_project, followedRuns(m_project).within({m_scope.now - Days(28), Time::max()}))
        .addTo(*m_flakes, KnownFlakes::Source::Anywhere);
    for (const BranchState &branch : m_scope.state.branches) {
        branch.retries.addTo(*m_flakes);
        branch.streaks.addTo(*m_flakes);
        for (const Finding &finding : branch.findings) {
            const auto *breakage =
                finding.count >= failuresThatAlwaysConfirm ? std::get_if<Breakage>(&finding.facts) : nullptr;
            if (breakage) {
                for (const FailurePrint &failure : breakage->failures)
                    m_flakes->withdraw(failure);
            }
        }
    }
    m_outages = outagesOf(m_project, m_scope);

    const std::vector<MachineRecord> machines = machinesOf(m_project, m_scope.now);
    m_faults = MachineFaults(machines);
    for (const MachineRecord &machine : machines) {
        QHash<QString, QSet<QString>> runsByError;
        for (const auto &[job, error] : machine.faults) {
            QSet<QString> &recurring = m_recurringErrors[machine.name];
            if (!error)
                continue;
            QSet<QString> &runs = runsByError[error->key];
            runs.insert(job.run.id.value);
            if (runs.size() >= failuresThatAlwaysConfirm || error->errorClass == ErrorClass::Infrastructure)
                recurring.insert(error->key);
        }
    }
}

} // namespace runboard::indexing
