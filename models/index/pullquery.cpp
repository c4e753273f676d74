#include "models/index/pullquery.h"

#include "models/analysis/findings/spells.h"
#include "models/analysis/pulls/pullmembership.h"
#include "models/index/commitquery.h"
#include "models/index/coveragequery.h"
#include "models/index/deployments.h"
#include "models/index/digester.h"
#include "models/index/pulltable.h"
#include "models/index/runs.h"
#include "models/index/scopequery.h"

namespace runboard::indexing {

namespace {

/// Enough to get past runs in which a job was cancelled or skipped.
constexpr size_t baseRunsConsulted = 6;

class PullSummariser
{
public:
    PullSummariser(IndexedProject &project, const Scope &scope)
        : m_project(project)
        , m_scope(scope)
        , m_tip(project.record<BranchChecks>())
    {
    }

    PullSummary summarise(const PullRequest &pull)
    {
        const std::vector<Run> own = runsOfPull(m_project, pull);
        const RunSelection ownSelection = selectionOf(m_project, idsOf(own));
        PullSummary summary{.pull = pull,
                            .runs = briefsOf(m_project, ownSelection),
                            .deployments = deploymentsOf(m_project, pull, own),
                            .coverage = pullCoverage(pull, coverageRecords(m_project))};

        const RowQuery inTheQueue{.condition = "inherits AND trigger = " + std::to_string(int(Trigger::MergeQueue))
                                      + " AND pull = " + std::to_string(pull.number),
                                  .index = "runs_inheriting"};
        if (const std::vector<RunRow> rows =
                rowsOf(m_project, followedRuns(m_project).within(lifeOf(pull)), inTheQueue);
            !rows.empty())
            summary.queueRuns = briefsOf(m_project, selectionOf(m_project, idsOf(rows)));

        std::optional<Time> testedAt;
        std::vector<RunId> atHead;
        std::vector<RunId> ofBase;
        for (const Run &run : own) {
            if (run.commit != pull.head)
                continue;
            atHead.push_back(run.id);
            testedAt = run.created;
            if (run.status.outcome != Outcome::Passed)
                std::ranges::move(baseRunsFor(run, pull), std::back_inserter(ofBase));
        }

        if (pull.isOpen() && testedAt)
            summary.commitsBehind = commitsSince(m_project, pull.baseBranch, *testedAt);

        KnownFlakes flakes;
        if (!ofBase.empty() || std::ranges::any_of(summary.runs, &RunSummary::hasFailure, &RunBrief::summary)) {
            flakes = knownFlakes();
            flakes.add(tallyOf<FlakeTally>(m_project, ownSelection));
        }
        Baseline baseline{explainedBase(ofBase), flakes, m_tip ? &*m_tip : nullptr};
        std::erase_if(baseline.runs, [&](const ExplainedRunPtr &run) { return run->run.pullRequest == pull.number; });
        summary.checks = checksOf(pull, explainedRuns(m_project, atHead), baseline);

        const auto isFailedJob = [](const PullCheck &check) { return check.link && isFailure(check.outcome()); };
        if (summary.coverage)
            summary.coverage->mayBeCutShort =
                summary.coverage->diff.change() && std::ranges::any_of(summary.checks, isFailedJob);
        return summary;
    }

private:
    /// Those that tell how the base branch stood when `run` was made, at the base commit, and now.
    std::vector<RunId> baseRunsFor(const Run &run, const PullRequest &pull)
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
            for (const Run &other :
                 commit.isEmpty() ? std::vector<Run>() : must(m_project.storedRuns().runs({.commit = commit}))) {
                if (other.workflowId == run.workflowId && isOfBranch(other, pull.baseBranch))
                    ids.push_back(other.id);
            }
        }
        return ids;
    }

    /// Newest first, each once. Pull requests mostly share them.
    std::vector<ExplainedRunPtr> explainedBase(const std::vector<RunId> &ids)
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

    /// Of the period on any branch, and of the watched branches. With no period, of the last 28 days.
    const KnownFlakes &knownFlakes()
    {
        if (!m_flakes) {
            m_flakes.emplace();
            const TimeRange period =
                m_scope.filter.since ? m_scope.range : TimeRange{m_scope.now - Days(28), Time::max()};
            m_flakes->add(tallyOf<FlakeTally>(m_project, followedRuns(m_project).within(period)));
            for (const BranchState &branch : m_scope.state.branches) {
                m_flakes->add(branch.retries);
                m_flakes->add(branch.spells);
            }
            // What now fails every time is not helped by a re-run, though it once was.
            for (const BranchState &branch : m_scope.state.branches) {
                for (const Finding &finding : branch.findings) {
                    if (finding.kind() == Finding::Kind::Broken && finding.error
                        && finding.count >= failuresThatAlwaysConfirm)
                        m_flakes->errors.remove(finding.error->key);
                }
            }
        }
        return *m_flakes;
    }

    IndexedProject &m_project;
    const Scope &m_scope;
    std::optional<BranchChecks> m_tip;
    std::map<RunId, std::vector<ExplainedRunPtr>> m_baseRuns;
    std::optional<KnownFlakes> m_flakes;
};

} // namespace

std::vector<qint64> pullNumbers(IndexedProject &project, const Filter &filter, const QString &author, size_t most)
{
    std::vector<qint64> numbers;
    Query rows(project.sql(),
               "SELECT number FROM pulls WHERE project = ?1 AND (?2 = '' OR author = ?2) AND "
                   + pullIsInView(project, filter) + openPullsFirst + " LIMIT ?3");
    for (rows.with(project.id(), author, most); rows.nextRow();)
        numbers.push_back(rows.integer());
    return numbers;
}

std::vector<PullSummary> pullSummaries(IndexedProject &project, const Scope &scope, std::span<const qint64> numbers)
{
    PullSummariser summariser(project, scope);
    std::vector<PullSummary> summaries;
    for (const qint64 number : numbers) {
        if (const std::optional<PullRequest> pull = project.record<PullRequest>({.key = QString::number(number)}))
            summaries.push_back(summariser.summarise(*pull));
    }
    return summaries;
}

PullList pullList(IndexedProject &project, const Scope &scope, const PullChoice &choice)
{
    std::vector<qint64> numbers = pullNumbers(project, scope.filter, choice.author, choice.most + 1);
    const bool hasMore = numbers.size() > choice.most;
    numbers.resize(std::min(numbers.size(), choice.most));

    const std::string further =
        pullIsInView(project, scope.filter) + openPullsFirst + " LIMIT -1 OFFSET " + std::to_string(choice.most);
    for (const PullRequest &pull :
         hasMore && !choice.search.isEmpty() ? listedPulls(project, further) : std::vector<PullRequest>()) {
        const QStringList texts =
            QStringList{u"#%1 %2"_s.arg(QString::number(pull.number), pull.title), pull.author, pull.baseBranch}
            + pull.labels;
        if (numbers.size() < 2 * choice.most && (choice.author.isEmpty() || pull.author == choice.author)
            && std::ranges::count(numbers, pull.number) == 0
            && !texts.filter(choice.search, Qt::CaseInsensitive).isEmpty())
            numbers.push_back(pull.number);
    }
    if (choice.wanted && std::ranges::count(numbers, *choice.wanted) == 0)
        numbers.push_back(*choice.wanted);
    return {pullSummaries(project, scope, numbers), hasMore && choice.search.isEmpty()};
}

} // namespace runboard::indexing
