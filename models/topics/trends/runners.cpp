#include "models/topics/trends/runners.h"

#include "models/topics/jobs/annotations.h"
#include "models/topics/jobs/heattable.h"
#include "models/topics/trends/costtext.h"
#include "models/topics/trends/trendcharts.h"
#include <cmath>

namespace runboard {

namespace {

Columns<CostView::Pool> poolColumns()
{
    using Pool = const CostView::Pool &;
    const auto wait = [](const char *key, const QString &title, int percent) -> Column<CostView::Pool> {
        const auto time = [percent](Pool pool) {
            return percent == 50 ? pool.waits.median() : pool.waits.percentile(percent);
        };
        return {key, {}, time, title, Fit::Number, 0, [time](Pool pool) { return Cell::duration(time(pool)); }};
    };
    return {
        {.key = "labels",
         .value = &CostView::Pool::labels,
         .title = Tr::tr("Pool"),
         .fit = Fit::Wide,
         .cell = [](Pool pool) { return Cell{poolName(pool.labels)}; }},
        wait("median_queue_s", Tr::tr("Queue, median"), 50),
        wait("p95_queue_s", Tr::tr("p95"), 95),
        {.key = "most_jobs_at_once",
         .value = [](Pool pool) { return std::round(std::ranges::max(pool.jobsAtOnce) * 10) / 10; }},
    };
}

Result<DetailPtr> poolDetail(Index & /*index*/, const ScopePtr &scope, const CostView::Pool &pool, size_t /*most*/)
{
    const block::Charts byHour{{Tr::tr("Queue time by hour"), charts::poolQueue(pool)},
                               {Tr::tr("Jobs at once by hour"), charts::poolLoad(pool)}};
    return Detail{{poolName(pool.labels), {byHour}}, scope, RunnerLabels{pool.labels}}.shared();
}

Cell failureRateCell(PassCount results, bool isFaulty)
{
    if (!results.rate())
        return {};
    return {.text = Tr::tr("%1 of %2").arg(percentText(1 - *results.rate()), numberText(results.decided)),
            .value = 1 - *results.rate(),
            .tone = isFaulty ? Tone::Bad : Tone::Plain};
}

Columns<MachineRecord> machineColumns()
{
    using Machine = const MachineRecord &;
    const auto nameCell = [](Machine machine) {
        return Cell{.text = machine.name,
                    .mark = machine.isFaulty ? Mark{Glyph::Triangle, Tone::Bad} : Mark(),
                    .note = dotted({machine.isFaulty ? Tr::tr("faulty") : QString(), poolName(machine.labels)})};
    };
    return {
        {.key = "name", .value = &MachineRecord::name, .title = Tr::tr("Machine"), .fit = Fit::Wide, .cell = nameCell},
        {.key = "labels", .value = &MachineRecord::labels, .title = Tr::tr("Pool"), .hideBelow = 130},
        {.key = "runs", .value = [](Machine machine) { return machine.own.decided; }},
        {.key = "failed_runs",
         .value = [](Machine machine) { return machine.own.failed(); },
         .title = Tr::tr("Failed on it"),
         .fit = Fit::Number,
         .cell = [](Machine machine) { return failureRateCell(machine.own, machine.isFaulty); }},
        {.key = "peer_runs", .value = [](Machine machine) { return machine.peers.decided; }},
        {.key = "peer_failed_runs",
         .value = [](Machine machine) { return machine.peers.failed(); },
         .title = Tr::tr("On its peers"),
         .fit = Fit::Number,
         .cell = [](Machine machine) { return failureRateCell(machine.peers, false); }},
        {.key = "faulty", .value = &MachineRecord::isFaulty},
    };
}

Result<DetailPtr> machineDetail(Index & /*index*/, const ScopePtr &scope, const MachineRecord &machine, size_t most)
{
    Detail detail{{machine.name}, scope};
    detail.subtitle = poolName(machine.labels);
    const auto figureOf = [](const QString &title, PassCount results) {
        return block::Figure{title, results.rate() ? percentText(1 - *results.rate()) : u"–"_s,
                             Tr::tr("of %Ln runs", nullptr, results.decided)};
    };
    detail.addHeading(machine.isFaulty ? Tr::tr("It fails far more often than its peers")
                                       : Tr::tr("It is not known to be faulty"));
    detail.blocks.emplace_back(
        block::Figures{figureOf(Tr::tr("Failed on it"), machine.own), figureOf(Tr::tr("On its peers"), machine.peers)});
    for (const Finding &finding : runnerFindings({&machine, 1}, scope->now))
        detail.blocks.emplace_back(block::Actions{{Tr::tr("Show the problem"), Place::ofFinding(finding.key)}});
    std::vector<JobMention> jobs;
    std::ranges::transform(machine.faults, std::back_inserter(jobs), &MachineTally::Failure::job);
    detail.addTable(Tr::tr("%Ln failed jobs", nullptr, int(jobs.size())), jobTable(jobs, scope), most);
    return detail.shared();
}

template <typename Item>
Table runnerTable(Listing<Item> listing, std::vector<Item> CostView::*list, std::span<const CostView> views,
                  const Question &question)
{
    TableBuilder<Item> rows(std::move(listing), question.scopes);
    for (size_t place = 0; place < views.size(); ++place) {
        for (const Item &item : views[place].*list)
            rows.add(item, question.scopes[place]);
    }
    return std::move(rows.table);
}

} // namespace

QStringList runnerListTitles()
{
    return {Tr::tr("Pools"), Tr::tr("Machines")};
}

Members runnerMembers(const CostView &view)
{
    return {{"pools", objectsOf(poolColumns(), view.pools)}, {"machines", objectsOf(machineColumns(), view.machines)}};
}

Result<Answer> runnersAnswer(Index &index, const Question &question)
{
    return askEach(question.scopes, std::bind_front(&Index::cost, &index)).map([&](const std::vector<CostView> &views) {
        Answer answer;
        if (question.list == 0) {
            answer.table = runnerTable<CostView::Pool>({poolColumns(), &CostView::Pool::labels, {}, poolDetail},
                                                       &CostView::pools, views, question);
            answer.summary = {answer.table.rows.empty() ? Tr::tr("No queue times are known.")
                                                        : Tr::tr("The pools with the longest queues come first.")};
        } else {
            answer.table = runnerTable<MachineRecord>({machineColumns(), &MachineRecord::name, {}, machineDetail},
                                                      &CostView::machines, views, question);
            answer.summary = {answer.table.rows.empty()
                                  ? Tr::tr("No job of the last 28 days ran on a machine with a lasting name.")
                                  : Tr::tr("Each machine is compared with the others of its pool, over 28 days.")};
        }
        return answer;
    });
}

} // namespace runboard
