#include "models/analysis/judge/commitrules.h"

#include "models/domain/projects/watched.h"
#include <algorithm>
#include <ranges>

namespace runboard {

namespace {

/// The survey asks about each commit at least daily.
constexpr auto surveyIsCurrentFor = 30h;

void appendGaps(Gaps &gaps, const Gaps &more)
{
    gaps.insert(gaps.end(), more.begin(), more.end());
}

} // namespace

RequiredChecks requiredChecks(const CommitFacts &facts, Gaps &gaps)
{
    const auto requiredBy = [&](const QString &name, bool mustBeKnown) {
        const CheckSurvey::Branch *branch = facts.survey.branch(name);
        if (branch)
            appendGaps(gaps, branch->gaps);
        else if (mustBeKnown && facts.project.abilities.hasOutsideChecks)
            gaps.push_back({Gap::Kind::UnreadRules, name});
        return branch ? branch->rules.required : QStringList();
    };
    RequiredChecks required;
    for (const PullRequest &pull : facts.pulls) {
        if (pull.isOpen())
            required.byBases +=
                requiredBy(pull.baseBranch, true) + (pull.isInspected() ? pull.inspection.required : QStringList());
    }
    for (const QString &branch : facts.branches)
        required.byBranches += requiredBy(branch, watchedBranches(facts.project).contains(branch));
    return required;
}

std::vector<Check> reportedChecks(const CommitFacts &facts, const std::optional<BranchChecks> &tip, Gaps &gaps)
{
    const CheckSurvey::Commit *surveyed = facts.survey.commit(facts.commit);
    const bool isCurrent = surveyed && !facts.survey.isOverdue && facts.now - surveyed->askedAt <= surveyIsCurrentFor;
    const bool isOpen = std::ranges::any_of(facts.pulls, &PullRequest::isOpen);
    std::vector<Check> checks;
    bool isRead = false;
    if (surveyed && !isOpen) {
        checks = surveyed->checks;
        appendGaps(gaps, surveyed->gaps);
        isRead = isCurrent && surveyed->readVersion == surveyed->version;
    }

    // What was reported on a closed pull request is final, unless the survey knows better.
    const bool isSurveyed = isRead && surveyed->isListed;
    for (const PullRequest &pull : facts.pulls) {
        if (!pull.isInspected() || (isOpen && !pull.isOpen()) || isSurveyed)
            continue;
        addReports(checks, pull.inspection.checks);
        appendGaps(gaps, pull.inspection.gaps);
        isRead = isRead
            || (isOpen ? isCurrent && pull.inspection.version == surveyed->version
                       : facts.branches.isEmpty() || !surveyed);
    }
    if (tip && tip->commit == facts.commit)
        addReports(checks, tip->checks);

    if (!facts.project.abilities.hasOutsideChecks)
        return checks;
    if (!facts.project.marks.refusal.isEmpty())
        gaps.push_back({Gap::Kind::RefusedChecks});
    if (!isRead && std::ranges::count(gaps, Gap::Kind::UnreadChecks, &Gap::kind) == 0)
        gaps.push_back({Gap::Kind::UnreadChecks});
    return checks;
}

void addReports(std::vector<Check> &checks, std::span<const Check> more)
{
    const auto known = std::ssize(checks);
    for (const Check &check : more) {
        const auto same = std::find_if(checks.begin(), checks.begin() + known, [&](const Check &each) {
            return each.name == check.name && each.run == check.run;
        });
        if (same == checks.begin() + known)
            checks.push_back(check);
        else if (isFailure(check.status.outcome))
            *same = check;
    }
}

bool testsHeadOf(const Run &latest, const PullRequest &pull, std::span<const Run> atHead)
{
    constexpr auto clockTolerance = 1min;
    if (latest.commit == pull.head)
        return false;
    if (!atHead.empty())
        return latest.created >= atHead.back().created - clockTolerance;
    return latest.created >= pull.headChangedAfter
        && (!pull.isOpen() || latest.created >= pull.created - clockTolerance);
}

std::vector<Occasion> occasionsOf(const CommitFacts &facts, std::span<const ExplainedRunPtr> runs)
{
    const QStringList watched = watchedBranches(facts.project);
    std::vector<Occasion> occasions;
    const auto add = [&](Trigger trigger, const QString &branch, std::optional<Time> began) {
        const Occasion occasion{facts.commit, trigger,
                                trigger == Trigger::Push && watched.contains(branch) ? branch : QString(), began};
        if (std::ranges::none_of(occasions, [&](const Occasion &each) {
                return each.trigger == trigger && each.branch == occasion.branch;
            }))
            occasions.push_back(occasion);
    };
    for (const ExplainedRunPtr &each : std::views::reverse(runs)) {
        if (const Run &run = each->run; run.trigger == Trigger::Push || run.trigger == Trigger::PullRequest)
            add(run.trigger, run.testedBranch(), run.created);
    }
    if (occasions.empty())
        return occasions;

    for (const PullRequest &pull : facts.pulls) {
        if (pull.isOpen())
            add(Trigger::PullRequest, {}, std::max(pull.created, *occasions.front().began));
    }
    for (const QString &branch : facts.branches) {
        if (watched.contains(branch) && std::ranges::none_of(runs, [&](const ExplainedRunPtr &each) {
                return each->run.testedBranch() == branch;
            }))
            add(Trigger::Push, branch, std::nullopt);
    }
    return occasions;
}

QStringList missingWorkflows(std::span<const Workflow> workflows, std::span<const std::vector<Run>> earlier,
                             std::span<const ExplainedRunPtr> runs)
{
    QStringList missing;
    for (const Workflow &workflow : workflows) {
        const auto hasRunIt = [&](const std::vector<Run> &each) {
            return std::ranges::count(each, workflow.id, &Run::workflowId) > 0;
        };
        const auto isIt = [&](const ExplainedRunPtr &run) { return run->run.workflowId == workflow.id; };
        if (workflow.active && !earlier.empty() && std::ranges::all_of(earlier, hasRunIt)
            && std::ranges::none_of(runs, isIt))
            missing.append(workflow.name);
    }
    return missing;
}

} // namespace runboard
