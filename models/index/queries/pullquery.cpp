#include "models/index/queries/pullquery.h"

#include "models/analysis/judge/faultstreaks.h"
#include "models/analysis/pulls/pullmembership.h"
#include "models/domain/projects/watched.h"
#include "models/index/engine/deployments.h"
#include "models/index/engine/digester.h"
#include "models/index/engine/pulltable.h"
#include "models/index/engine/runs.h"
#include "models/index/queries/commitevidence.h"
#include "models/index/queries/commitquery.h"
#include "models/index/queries/coveragequery.h"
#include "models/index/queries/scopequery.h"

namespace runboard::indexing {

namespace {

class PullSummariser
{
public:
    PullSummariser(IndexedProject &project, const Scope &scope, const CommitLook *look = nullptr)
        : m_project(project)
        , m_evidence(project, scope, look)
    {
        if (look)
            m_evidence.nameAllMissingWorkflows();
    }

    PullSummary summarise(const PullRequest &pull)
    {
        const std::vector<Run> own = runsOfPull(m_project, pull);
        const RunSelection ownSelection = selectionOf(m_project, idsOf(own));
        PullSummary summary{.pull = pull,
                            .runs = listItemsOf(m_project, ownSelection),
                            .deployments = deploymentsOf(m_project, pull, own),
                            .coverage = pullCoverage(pull, coverageRecords(m_project))};

        const RowQuery inTheQueue{.condition = "inherits AND trigger = " + std::to_string(int(Trigger::MergeQueue))
                                      + " AND pull = " + std::to_string(pull.number),
                                  .index = "runs_inheriting"};
        if (const std::vector<RunRow> rows =
                rowsOf(m_project, followedRuns(m_project).within(lifeOf(pull)), inTheQueue);
            !rows.empty())
            summary.queueRuns = listItemsOf(m_project, selectionOf(m_project, idsOf(rows)));

        std::optional<Time> testedAt;
        for (const Run &run : own)
            testedAt = run.commit == pull.head ? run.created : testedAt;
        if (pull.isUnmerged() && testedAt)
            summary.commitsBehind = commitsSince(m_project, pull.baseBranch, *testedAt);
        JudgedCommit head = m_evidence.judge(pull.head, &pull);
        summary.checks = std::move(head.checks);
        summary.ruling = head.ruling;
        summary.missingWorkflows = head.missingWorkflows;

        const auto isFailedJob = [](const PullCheck &check) { return check.link && isFailure(check.outcome()); };
        if (summary.coverage)
            summary.coverage->mayBeCutShort =
                summary.coverage->diff.change() && std::ranges::any_of(summary.checks, isFailedJob);
        return summary;
    }

private:
    IndexedProject &m_project;
    CommitEvidence m_evidence;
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
    if (hasMore && !choice.search.isEmpty()) {
        for (const PullRequest &pull : listedPulls(project, further)) {
            const QStringList texts =
                QStringList{u"#%1 %2"_s.arg(QString::number(pull.number), pull.title), pull.author, pull.baseBranch}
                + pull.labels;
            if (numbers.size() < 2 * choice.most && (choice.author.isEmpty() || pull.author == choice.author)
                && std::ranges::count(numbers, pull.number) == 0
                && !texts.filter(choice.search, Qt::CaseInsensitive).isEmpty())
                numbers.push_back(pull.number);
        }
    }
    if (choice.wanted && std::ranges::count(numbers, *choice.wanted) == 0)
        numbers.push_back(*choice.wanted);
    int omitted = 0;
    if (hasMore && choice.search.isEmpty())
        omitted = int(pullNumbers(project, scope.filter, choice.author).size() - choice.most);
    return {pullSummaries(project, scope, numbers), omitted};
}

PullSummary changeAt(IndexedProject &project, const Scope &scope, const QString &commit, const CommitLook *look)
{
    PullSummariser summariser(project, scope, look);
    if (look)
        return summariser.summarise(look->change);

    std::vector<PullRequest> pulls = project.records<PullRequest>({.commit = commit});
    const std::vector<Run> runs = must(project.storedRuns().runs({.commit = commit}));
    for (const Run &run : runs) {
        if (pulls.empty() && run.pullRequest)
            pulls = project.records<PullRequest>({.key = QString::number(*run.pullRequest)});
    }
    if (pulls.empty())
        return summariser.summarise(pushOf(commit, {}, runs, project.project()));
    PullRequest pull = std::ranges::max(pulls, {}, &PullRequest::isOpen);
    pull.head = commit;
    return summariser.summarise(pull);
}

std::vector<PullSummary> pushesBy(IndexedProject &project, const Scope &scope, const QString &author)
{
    constexpr size_t mostBranches = 2000;
    PullSummariser summariser(project, scope);
    std::vector<PullSummary> pushes;
    QSet<QString> branches;
    for (const Run &run : must(project.storedRuns().runs({.subset = RunQuery::Subset::LatestOfEachBranch,
                                                          .created = TimeRange{scope.now - Days(7), Time::max()},
                                                          .limit = mostBranches}))) {
        if (run.trigger != Trigger::Push || branches.contains(run.branch))
            continue;
        branches.insert(run.branch);
        if (run.actor == author && !isWatched(run, project.project())
            && !project.record<PullRequest>({.commit = run.commit}))
            pushes.push_back(summariser.summarise(pushOf(run.commit, {}, {&run, 1}, project.project())));
    }
    return pushes;
}

BlamedChecks checksOfRun(IndexedProject &project, const Scope &scope, const Run &run)
{
    const std::optional<PullRequest> pull =
        run.pullRequest ? project.record<PullRequest>({.key = QString::number(*run.pullRequest)}) : std::nullopt;
    return pull ? BlamedChecks{CommitEvidence(project, scope).judge(run.commit, &*pull).checks, pull->baseBranch}
                : BlamedChecks();
}

} // namespace runboard::indexing
