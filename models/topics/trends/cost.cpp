#include "models/topics/trends/cost.h"

#include "models/topics/jobs/timeline.h"
#include "models/topics/output/columns.h"
#include "models/topics/trends/costtext.h"
#include "models/topics/trends/runners.h"
#include "models/topics/trends/savings.h"
#include "models/topics/trends/trendcharts.h"
#include "models/topics/trends/trends.h"

namespace runboard {

namespace {

/// In the order of `costListTitles()`.
constexpr std::array costGroupings{std::pair("runner", &CostView::byRunner),
                                   std::pair("workflow", &CostView::byWorkflow), std::pair("job", &CostView::byJob),
                                   std::pair("event", &CostView::byEvent)};

struct CostRow : CostView::Share
{
    QLatin1StringView grouping;
    /// The runner time of all rows, and of the largest.
    Seconds all{};
    Seconds largest{};

    double partOf(Seconds whole) const
    {
        return double(spend.usage.runnerTime.count()) / double(std::max(whole, 1s).count());
    }
};

std::vector<CostRow> costRows(const CostView &view, size_t list)
{
    const std::vector<CostView::Share> &shares = view.*costGroupings.at(list).second;
    std::vector<CostRow> rows;
    rows.reserve(shares.size());
    for (const CostView::Share &share : shares)
        rows.push_back({share, QLatin1StringView(costGroupings.at(list).first), view.total.usage.runnerTime,
                        shares.front().spend.usage.runnerTime});
    return rows;
}

Columns<CostRow> costColumns()
{
    using Row = const CostRow &;
    const auto shareCell = [](Row row) {
        return Cell{.text = percentText(row.partOf(row.all)),
                    .value = row.partOf(row.all),
                    .style = CellStyle::Picture,
                    .share = row.partOf(row.largest)};
    };
    return {
        {.csv = "by", .value = [](Row row) { return Word{row.grouping}; }},
        {.csv = "name",
         .value = &CostRow::name,
         .title = Tr::tr("Name"),
         .fit = Fit::Wide,
         .cell =
             [](Row row) {
                 return Cell{.text = poolName(row.name),
                             .note = dotted({row.workflow, Tr::tr("%1 of all").arg(percentText(row.partOf(row.all)))})};
             }},
        {.csv = "workflow", .value = &CostRow::workflow},
        {.title = Tr::tr("Share"), .fit = Fit::Picture, .hideBelow = 100, .cell = shareCell},
        {"runner_s", "runner_s", [](Row row) { return row.spend.usage.runnerTime; }, Tr::tr("Time"), Fit::Number, 0,
         [](Row row) { return runnerTimeCell(row.spend.usage.runnerTime); }},
        {"billed_minutes", "billed_minutes", [](Row row) { return row.spend.usage.billedMinutes; },
         Tr::tr("Billed minutes"), Fit::Number, 120},
        {.key = "usd",
         .value = [](Row row) { return roundedMoney(row.spend.usd); },
         .title = Tr::tr("Estimate"),
         .fit = Fit::Number,
         .cell =
             [](Row row) {
                 return row.spend.isPriced() ? moneyCell(row.spend)
                                             : Cell{.text = Tr::tr("no price"), .value = 0.0, .tone = Tone::Quiet};
             }},
        {.csv = "estimated_usd",
         .value =
             [](Row row) { return Word{row.spend.isPriced() ? QString::number(row.spend.usd, 'f', 3) : QString()}; }},
        {"unpriced_s", "unpriced_s", [](Row row) { return row.spend.unpricedTime; }},
        {"thrown_away_s", "thrown_away_s", [](Row row) { return row.spend.usage.thrownAway; }},
    };
}

Members costMembers(const CostView &view)
{
    const Columns<CostRow> columns = costColumns();
    Members members = membersOf(columns, CostRow{{.spend = view.total}});
    for (size_t list = 0; list < costGroupings.size(); ++list) {
        members.push_back(
            {"by_"_ba + costGroupings.at(list).first, Value::listOf(costRows(view, list), [&](const CostRow &row) {
                 Members names{{"name", row.name}};
                 if (!row.workflow.isEmpty())
                     names.push_back({"workflow", row.workflow});
                 return names + membersOf(columns, row);
             })});
    }
    members.push_back({"typical_path", view.typicalRun ? typicalPathSummary(view).text() : QString()});
    return members + savingMembers(view) + runnerMembers(view);
}

/// For a workflow's row, the path and the charts are of that workflow, and otherwise of the one that takes most time.
Result<DetailPtr> costDetail(const std::vector<ScopePtr> &scopes,
                             const std::shared_ptr<const std::vector<CostView>> &views, Index &index,
                             const CostRow &row)
{
    const auto costliest =
        std::ranges::max_element(*views, {}, [](const CostView &view) { return view.total.usage.runnerTime; });
    const ScopePtr &scope = scopes.at(size_t(costliest - views->begin()));
    Result<CostView> view = *costliest;
    const QString name = row.grouping == "workflow"_L1 ? row.name : row.workflow;
    const auto workflow =
        std::ranges::find(scope->workflows, name, [](const WorkflowRuns &each) { return each.workflow.name; });
    if (scopes.size() == 1 && workflow != scope->workflows.end() && name != view->workflow) {
        Filter filter = scope->filter;
        filter.workflowIds = {workflow->workflow.id};
        view = index.scope(scope->project().id, filter, scope->now).and_then([&](const ScopePtr &own) {
            return index.cost(own);
        });
    }
    return view.map([&](const CostView &shown) {
        Detail detail{{poolName(row.name)}, scope};
        if (row.grouping == "runner"_L1)
            detail.subject = RunnerLabels{row.name};
        detail.subtitle =
            dotted({runnerTimeText(row.spend.usage.runnerTime),
                    Tr::tr("%1 billed minutes").arg(numberText(row.spend.usage.billedMinutes)),
                    row.spend.isPriced() ? Tr::tr("an estimated %1").arg(moneyText(row.spend)) : Tr::tr("no price"),
                    Tr::tr("%1 thrown away").arg(runnerTimeText(row.spend.usage.thrownAway))});
        detail.addHeading(scopes.size() > 1
                              ? Tr::tr("Why a run of %1 takes as long as it does").arg(scope->project().name)
                              : Tr::tr("Why a run takes as long as it does"));
        detail.say(typicalPathSummary(shown));
        if (shown.typicalRun) {
            block::Timeline path = timelineOf(*shown.typicalRun, 1, scope->now, shown.pathShares);
            path.table.limitTo(12);
            detail.blocks.emplace_back(std::move(path));
        }
        const Trends &trends = shown.trends;
        detail.blocks.emplace_back(
            block::Charts{chartOf(Tr::tr("Runner time"), charts::runnerTime(shown), trends),
                          chartOf(Tr::tr("Time lost in stopped jobs"), charts::timeLost(trends), trends),
                          chartOf(Tr::tr("Queue time by runner, p95"), charts::queueTime(trends), trends)});
        return detail.shared();
    });
}

QString costRowKey(const CostRow &row)
{
    return row.workflow + u'\n' + row.name;
}

void addCostSections(Document &document, const CostView &view, const ScopePtr &scope)
{
    constexpr size_t mostShares = 8;
    if (view.total.usage.runnerTime == 0s)
        return;
    if (view.typicalRun)
        document.say(typicalPathSummary(view));
    for (size_t list = 0; list < costGroupings.size(); ++list)
        document.addTable(costListTitles().at(qsizetype(list)),
                          tableOf<CostRow>({costColumns(), costRowKey}, costRows(view, list)), mostShares);
    document.addTable(Tr::tr("What you could save"), savingTable({&view, 1}, {scope}));
    document.say({{}, unadvisedText(view.unadvised)}, Tone::Quiet);
}

} // namespace

QStringList costListTitles()
{
    return {Tr::tr("By runner"), Tr::tr("By workflow"), Tr::tr("By job"), Tr::tr("By event")};
}

QByteArrayList costCsvNames()
{
    return csvNames(costColumns());
}

Result<Answer> costAnswer(Index &index, const Question &question)
{
    return askEach(question.scopes, std::bind_front(&Index::cost, &index)).map([&](std::vector<CostView> found) {
        const auto views = std::make_shared<const std::vector<CostView>>(std::move(found));
        // One private project is enough for the sum to be money that is paid.
        const Project payer = std::ranges::min(question.projects(), {}, &Project::isPublic);
        if (question.purpose == Question::Purpose::Window) {
            CostView sum;
            for (size_t place = 0; place < views->size(); ++place)
                sum.addSpending((*views)[place],
                                views->size() == 1 ? QString() : question.scopes[place]->project().name);
            sum.rank();
            const auto detail = [scopes = question.scopes, views](Index &own, const ScopePtr &, const CostRow &row,
                                                                  size_t) {
                return costDetail(scopes, views, own, row);
            };
            return Answer{costSummary(sum, payer),
                          tableOf<CostRow>({costColumns(), costRowKey, {}, detail}, costRows(sum, question.list))};
        }

        CostView view = views->front();
        std::erase_if(view.byJob, [&](const CostView::Share &job) {
            return !job.name.contains(question.search, Qt::CaseInsensitive);
        });
        std::vector<CostRow> rows;
        for (size_t list = 0; list < costGroupings.size(); ++list)
            std::ranges::move(costRows(view, list), std::back_inserter(rows));
        Answer answer{.summary = costSummary(view, payer),
                      .members = {{"cost", costMembers(view)}},
                      .csv = csvRows(costColumns(), rows)};
        addCostSections(answer.more, view, question.scope());
        return answer;
    });
}

} // namespace runboard
