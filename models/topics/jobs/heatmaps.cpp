#include "models/topics/jobs/heatmaps.h"

#include "models/topics/jobs/runtext.h"
#include <ranges>

namespace runboard {

namespace {

Done addHistory(Document &document, Index &index, const ScopePtr &scope, const Run &run)
{
    constexpr size_t runsInAHistory = 24;
    constexpr size_t jobsInAHistory = 15;
    return index.history(scope, {run.workflowId, run.branchLabel(), runsInAHistory}).map([&](JobHistory history) {
        HeatGrid &grid = history.grid;
        if (grid.runs.size() < 2)
            return;
        QStringList worst;
        std::ranges::transform(grid.rows | std::views::take(jobsInAHistory), std::back_inserter(worst),
                               &HeatGrid::Header::key);
        grid.keepRows(worst);
        document.say(
            {{},
             Tr::tr("The worst jobs over its last %n runs, from %1 on the left:", nullptr, int(grid.runs.size()))
                 .arg(dayText(toLocal(grid.runs.back()->run.created).date()))},
            Tone::Quiet);
        document.blocks.emplace_back(block::Heatmap{std::move(grid), true});
    });
}

} // namespace

block::Heatmap heatmapOf(const ExplainedRunPtr &run, const JobSet &set, int width)
{
    constexpr int figureWidth = 11;
    const Arrangement arrangement = set.matrix ? arrange(*set.matrix) : Arrangement();
    qsizetype longest = 0;
    for (const HeatGrid list = pivotGrid(run, set, arrangement, 1); const QString &label : list.labels)
        longest = std::max(longest, label.size());
    return {pivotGrid(run, set, arrangement, int(std::clamp<qsizetype>(width / (longest + figureWidth), 1, 8)))};
}

void addHeatmaps(Document &document, const ExplainedRunPtr &run)
{
    constexpr int paperWidth = 120;
    const std::vector<JobSet> sets = jobSets(*run, run->shownAttempt);
    for (const JobSet &set : sets) {
        if (sets.size() > 1)
            document.addHeading(jobSetName(set), 4);
        document.blocks.emplace_back(heatmapOf(run, set, paperWidth));
    }
}

QList<Anchor> runLinks(const Project &project, const Run &run)
{
    return {{printable(run.label()), ownAddress(project, run.url)},
            run.pullRequest ? pullAnchor(project, *run.pullRequest) : Anchor(),
            commitAnchor(project, run.commit)};
}

Result<Answer> heatmapsAnswer(Index &index, const Question &question)
{
    constexpr size_t mostWorkflows = 6;
    if (question.purpose != Question::Purpose::Paper)
        return Answer();
    Result<MatrixView> view = index.matrix(question.scope());
    if (!view)
        return failure(view.error());
    std::vector<ExplainedRunPtr> &runs = view->latest;
    std::erase_if(runs, [](const ExplainedRunPtr &run) { return run->latestJobs().size() < 2; });
    std::ranges::stable_sort(runs, std::greater(), [](const ExplainedRunPtr &run) {
        return std::pair(isFailure(run->outcome), run->latestJobs().size());
    });

    Answer answer;
    for (const ExplainedRunPtr &run : runs | std::views::take(mostWorkflows)) {
        answer.more.addHeading(
            dotted({run->label(), run->run.branchLabel(), run->run.shortCommit(), dateTimeText(run->run.created)}));
        answer.more.say(summaryText(*run), Tone::Plain, runLinks(question.scope()->project(), run->run));
        addHeatmaps(answer.more, run);
        if (run != runs.front() || !isFailure(run->outcome))
            continue;
        if (const Done added = addHistory(answer.more, index, question.scope(), run->run); !added)
            return failure(added.error());
    }
    if (runs.size() > mostWorkflows)
        answer.more.say({{}, Tr::tr("%n more workflows are left out.", nullptr, int(runs.size() - mostWorkflows))},
                        Tone::Quiet);
    return answer;
}

} // namespace runboard
