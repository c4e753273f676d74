#include "models/topics/jobs/cancellations.h"

#include "models/topics/jobs/annotations.h"
#include "models/topics/jobs/grouptext.h"
#include "models/topics/jobs/runtext.h"

namespace runboard {

namespace {

Cell stoppedRunCell(const StoppedRun &stopped)
{
    const Stoppage &stoppage = stopped.stoppage;
    const QString jobs = stoppage.jobs == 1 ? stoppage.first->shortLabel() : Tr::tr("%Ln jobs", nullptr, stoppage.jobs);
    return {.text = dotted({stopped.run.label(), stopped.title}),
            .mark = markOf(stopped.outcome),
            .note = dotted({jobs, culpritsText(stoppage.cause, stoppage.by)})};
}

Result<DetailPtr> cancellationDetail(Index & /*index*/, const ScopePtr &scope, const CancellationGroup &group,
                                     size_t most)
{
    using Stopped = const StoppedRun &;
    const Listing<StoppedRun> runs{{{.title = Tr::tr("Run"), .fit = Fit::Wide, .cell = stoppedRunCell},
                                    {.title = Tr::tr("Time lost"),
                                     .fit = Fit::Number,
                                     .cell = [](Stopped each) { return Cell::duration(each.stoppage.timeLost); }},
                                    {.value = [](Stopped each) { return each.run.created; },
                                     .title = Tr::tr("When"),
                                     .fit = Fit::Number,
                                     .hideBelow = 65}},
                                   [](Stopped each) { return each.run.id.value; },
                                   [](Stopped each) {
                                       return Place::ofRun(each.stoppage.jobs == 1 ? each.stoppage.first->link()
                                                                                   : Link{each.run.id});
                                   }};
    const Stoppage &total = group.total;
    Detail detail{{causeText(total.cause)}};
    detail.subtitle =
        sentences({cancellationsSummary({&group, 1}).headline,
                   total.inferred > 0 ? Tr::tr("For %Ln jobs the cause is inferred from the others of their run.",
                                               nullptr, total.inferred)
                                      : QString()});
    detail.addTable(group.runCount > std::ssize(group.runs)
                        ? Tr::tr("%Ln runs; the latest %1 are listed", nullptr, group.runCount).arg(group.runs.size())
                        : Tr::tr("%Ln runs", nullptr, group.runCount),
                    tableOf(runs, group.runs, scope), most);
    return detail.shared();
}

Columns<CancellationGroup> cancellationColumns()
{
    using Group = const CancellationGroup &;
    const auto causeCell = [](Group group) {
        const Cause cause = group.total.cause;
        return Cell{.text = causeText(cause),
                    .mark = markOf(cause == Cause::Timeout ? Outcome::TimedOut : Outcome::Cancelled),
                    .note = Tr::tr("%Ln runs", nullptr, group.runCount)};
    };
    return {
        {.key = "cause",
         .value = [](Group group) { return Word{causeKey(group.total.cause)}; },
         .title = Tr::tr("Cause"),
         .fit = Fit::Wide,
         .cell = causeCell},
        {.key = "by",
         .value = &CancellationGroup::rankedCulprits,
         .title = Tr::tr("By"),
         .fit = Fit::Wide,
         .hideBelow = 100,
         .cell = [](Group group) { return Cell{culpritsText(group.total.cause, group.rankedCulprits())}; }},
        {.key = "jobs",
         .value = [](Group group) { return group.total.jobs; },
         .title = Tr::tr("Jobs"),
         .fit = Fit::Number},
        {.key = "inferred",
         .value = [](Group group) { return group.total.inferred; },
         .title = Tr::tr("Inferred"),
         .fit = Fit::Number,
         .hideBelow = 110},
        {.key = "runner_s",
         .value = [](Group group) { return group.total.timeLost; },
         .title = Tr::tr("Runner time lost"),
         .fit = Fit::Number,
         .cell = [](Group group) { return Cell::duration(group.total.timeLost); }},
        {.key = "runs", .value = &CancellationGroup::runCount},
        {.value = [](Group group) { return group.runs.front().run.created; },
         .title = Tr::tr("Last seen"),
         .fit = Fit::Number,
         .hideBelow = 65},
    };
}

} // namespace

Result<Answer> cancellationsAnswer(Index &index, const Question &question)
{
    return index.cancellations(question.scope()).map([&](const std::vector<CancellationGroup> &groups) {
        const auto keyOf = [](const CancellationGroup &group) { return causeKey(group.total.cause); };
        Answer answer{cancellationsSummary(groups),
                      tableOf<CancellationGroup>({cancellationColumns(), keyOf, {}, cancellationDetail}, groups,
                                                 question.scope())};
        explainEmptiness(answer, question, Tr::tr("Nothing was cancelled or timed out"));
        answer.members = {{"cancellations", objectsOf(cancellationColumns(), groups)}};
        return answer;
    });
}

} // namespace runboard
