#include "views/reports/costreport.h"

#include "models/domain/base/text.h"
#include "models/wording/costtext.h"
#include "views/reports/csvcells.h"
#include "views/reports/texttable.h"

#include <cmath>

namespace runboard {

namespace {

using namespace reportjson;

constexpr size_t mostSharesPrinted = 8;

double roundedMoney(double usd)
{
    return std::round(usd * 1e6) / 1e6;
}

JsonValue spendJson(JsonValue object, const Spend &spend)
{
    object.update({{"runner_s", json(spend.usage.runnerTime)},
                   {"billed_minutes", spend.usage.billedMinutes},
                   {"usd", roundedMoney(spend.usd)},
                   {"unpriced_s", json(spend.unpricedTime)},
                   {"thrown_away_s", json(spend.usage.thrownAway)}});
    return object;
}

JsonValue sharesJson(const std::vector<CostView::Share> &shares)
{
    return jsonArray(shares, [](const CostView::Share &share) {
        JsonValue object{{"name", json(share.name)}};
        if (!share.workflow.isEmpty())
            object["workflow"] = json(share.workflow);
        return spendJson(object, share.spend);
    });
}

JsonValue savingJson(const Saving &saving)
{
    const Summary words = savingText(saving);
    return {{"kind", json(savingKindKey(saving.kind))},
            {"text", json(words.headline + u". "_s + words.detail)},
            {"workflow", json(saving.workflow)},
            {"jobs", json(saving.jobs)},
            {"runner_s", json(saving.spend.usage.runnerTime)},
            {"usd", roundedMoney(saving.spend.usd)},
            {"unpriced_s", json(saving.spend.unpricedTime)},
            {"wait_s", json(saving.wait)},
            {"missed", saving.cover.missed},
            {"replayed", saving.cover.newerFailures}};
}

JsonValue poolJson(const CostView::Pool &pool)
{
    return {{"labels", json(pool.labels)},
            {"median_queue_s", json(pool.waits.median())},
            {"p95_queue_s", json(pool.waits.percentile(95))},
            {"most_jobs_at_once", std::round(std::ranges::max(pool.jobsAtOnce) * 10) / 10}};
}

JsonValue machineJson(const MachineRecord &machine)
{
    return {{"name", json(machine.name)},         {"labels", json(machine.labels)},
            {"runs", machine.own.decided},        {"failed_runs", machine.own.failed()},
            {"peer_runs", machine.peers.decided}, {"peer_failed_runs", machine.peers.failed()},
            {"faulty", machine.isFaulty}};
}

void writeCostRows(const CostView &view, const Project &project, const Output &output)
{
    for (const auto &[group, shares] :
         {std::pair(u"runner"_s, &view.byRunner), std::pair(u"workflow"_s, &view.byWorkflow),
          std::pair(u"job"_s, &view.byJob), std::pair(u"event"_s, &view.byEvent)}) {
        for (const auto &[name, workflow, spend] : *shares)
            output(QStringList{
                       csvText(project.name), group, csvText(name), csvText(workflow),
                       QString::number(spend.usage.runnerTime.count()), QString::number(spend.usage.billedMinutes),
                       spend.isPriced() ? QString::number(spend.usd, 'f', 3) : QString(),
                       QString::number(spend.unpricedTime.count()), QString::number(spend.usage.thrownAway.count())}
                       .join(u',')
                       .toUtf8()
                   + "\r\n");
    }
}

QStringList shareLines(const QString &title, std::span<const CostView::Share> shares)
{
    QList<QStringList> rows;
    for (const auto &[name, workflow, spend] : shares.first(std::min(shares.size(), mostSharesPrinted)))
        rows.append({runnerTimeText(spend.usage.runnerTime), spend.isPriced() ? moneyText(spend) : Tr::tr("no price"),
                     dotted({poolName(name), workflow})});
    return rows.isEmpty() ? QStringList() : QStringList{u"  "_s + title} + textTable(rows, u"    "_s);
}

} // namespace

JsonValue costJson(const CostView &view)
{
    JsonValue object = spendJson(JsonValue::object(), view.total);
    object.update({{"by_runner", sharesJson(view.byRunner)},
                   {"by_workflow", sharesJson(view.byWorkflow)},
                   {"by_job", sharesJson(view.byJob)},
                   {"by_event", sharesJson(view.byEvent)},
                   {"typical_path", view.typicalRun ? json(typicalPathSummary(view).text()) : JsonValue()},
                   {"savings", jsonArray(view.savings, savingJson)},
                   {"not_advised",
                    jsonArray(view.unadvised, [](const Saving &matrix) { return json(unadvisedText({&matrix, 1})); })},
                   {"pools", jsonArray(view.pools, poolJson)},
                   {"machines", jsonArray(view.machines, machineJson)}});
    return object;
}

JsonValue criticalPathJson(const ExplainedRun &run)
{
    const RunTiming timing(run, run.run.live ? 0 : run.run.attempt);
    return jsonArray(timing.path(), [&](const RunTiming::Leg &leg) {
        return JsonValue{{"job", json(leg.job->job.name)},
                         {"queue_s", json(leg.queue)},
                         {"runner_s", json(leg.work)},
                         {"inferred", timing.isInferred()}};
    });
}

QStringList costText(const CostView &view, const Project &project)
{
    QStringList lines{QString(), Tr::tr("Time and cost"), u"  "_s + costSummary(view, project).text()};
    if (view.typicalRun)
        lines.append(u"  "_s + typicalPathSummary(view).text());
    lines += shareLines(Tr::tr("By runner"), view.byRunner) + shareLines(Tr::tr("By workflow"), view.byWorkflow)
        + shareLines(Tr::tr("By job"), view.byJob) + shareLines(Tr::tr("By event"), view.byEvent);
    QList<QStringList> rows;
    for (const Saving &saving : view.savings) {
        const Summary words = savingText(saving);
        rows.append({saving.wait > 0s ? Tr::tr("up to −%1").arg(roughDurationText(saving.wait))
                                      : runnerTimeText(saving.spend.usage.runnerTime),
                     moneyText(saving.spend), words.headline});
        rows.append({{}, {}, words.detail});
    }
    if (!rows.isEmpty())
        lines << u"  "_s + Tr::tr("What you could save") << textTable(rows, u"    "_s);
    if (!view.unadvised.empty())
        lines.append(u"  "_s + unadvisedText(view.unadvised));
    return lines;
}

ReportPart costPart(Index &index, const QString &search)
{
    const auto ask = [&index, search](const ScopePtr &scope) {
        return index.cost(scope).map([&](CostView found) {
            std::erase_if(found.byJob,
                          [&](const CostView::Share &job) { return !job.name.contains(search, Qt::CaseInsensitive); });
            const auto view = std::make_shared<const CostView>(std::move(found));
            return ReportPart::Writers{
                [view](JsonWriter &writer) { writer.write(costJson(*view), "cost"); },
                [view, scope](const Output &output) { writeCostRows(*view, scope->project(), output); },
                [view, scope] { return costText(*view, scope->project()); }};
        });
    };
    return {"project,by,name,workflow,runner_s,billed_minutes,estimated_usd,unpriced_s,thrown_away_s", ask};
}

} // namespace runboard
