#include "models/items/costtables.h"

#include "models/domain/base/text.h"
#include "models/wording/costtext.h"

namespace runboard::tables {

namespace {

Cell runnerTimeCell(Seconds time)
{
    return {.text = time > 0s ? runnerTimeText(time) : QString(), .value = qint64(time.count())};
}

Cell moneyCell(const Spend &spend)
{
    const bool isPartial = spend.isPriced() && spend.unpricedTime > 0s;
    return {.text = isPartial ? Tr::tr("%1 or more").arg(moneyText(spend)) : moneyText(spend),
            .value = spend.usd,
            .tone = Tone::Quiet,
            .toolTip = sentences(
                {Tr::tr("An estimate at list price."),
                 isPartial ? Tr::tr("%1 are on runners with no price.").arg(runnerTimeText(spend.unpricedTime))
                           : QString()})};
}

Cell failureRateCell(PassCount results)
{
    if (!results.rate())
        return {};
    return {.text = Tr::tr("%1 of %2").arg(percentText(1 - *results.rate()), numberText(results.decided)),
            .value = 1 - *results.rate()};
}

} // namespace

QList<KeyedTreeModel::Column> shareColumns(const QString &subject)
{
    return {{subject},
            {Tr::tr("Share")},
            {Tr::tr("Time"), Qt::AlignRight},
            {Tr::tr("Billed minutes"), Qt::AlignRight},
            {Tr::tr("Estimate"), Qt::AlignRight}};
}

CellTable::Entries shareEntries(std::span<const CostView::Share> shares, const Cell &ifUnpriced)
{
    CellTable::Entries entries;
    Seconds all{};
    for (const CostView::Share &share : shares)
        all += share.spend.usage.runnerTime;
    for (const auto &[name, workflow, spend] : shares) {
        const Usage &usage = spend.usage;
        const auto partOf = [&](Seconds whole) {
            return double(usage.runnerTime.count()) / double(std::max(whole, 1s).count());
        };
        const QString facts = dotted({Tr::tr("%1 of all").arg(percentText(partOf(all))),
                                      Tr::tr("%1 billed minutes").arg(numberText(usage.billedMinutes)),
                                      Tr::tr("%1 thrown away").arg(runnerTimeText(usage.thrownAway))});
        entries.push_back({name,
                           {{.text = poolName(name), .note = workflow},
                            {.text = percentText(partOf(all)),
                             .value = partOf(all),
                             .toolTip = facts,
                             .share = partOf(shares.front().spend.usage.runnerTime)},
                            runnerTimeCell(usage.runnerTime),
                            Cell::number(usage.billedMinutes),
                            spend.isPriced() ? moneyCell(spend) : ifUnpriced}});
    }
    return entries;
}

QList<KeyedTreeModel::Column> savingColumns()
{
    return {{Tr::tr("Change")},
            {Tr::tr("Runner time"), Qt::AlignRight},
            {Tr::tr("Estimate"), Qt::AlignRight},
            {Tr::tr("Wait"), Qt::AlignRight},
            {Tr::tr("Missed"), Qt::AlignRight}};
}

CellTable::Entries savingEntries(std::span<const Saving> savings)
{
    CellTable::Entries entries;
    for (const Saving &saving : savings) {
        const Summary words = savingText(saving);
        const bool isOfMatrix = saving.kind == Saving::Kind::Matrix;
        CellTable::Entries jobs;
        for (const QString &job : saving.jobs.size() > 1 ? saving.jobs : QStringList())
            jobs.push_back({job, {{.text = job}, {}, {}, {}, {}}});
        entries.push_back(
            {savingKindKey(saving.kind) + u'/' + saving.workflow,
             {{.text = words.headline, .note = words.detail, .style = CellStyle::Strong},
              runnerTimeCell(saving.spend.usage.runnerTime),
              moneyCell(saving.spend),
              {.text = saving.wait > 0s ? Tr::tr("up to −%1").arg(roughDurationText(saving.wait)) : QString(),
               .value = qint64(saving.wait.count())},
              {.text =
                   isOfMatrix ? Tr::tr("%1 of %2").arg(saving.cover.missed).arg(saving.cover.newerFailures) : QString(),
               .tone = saving.cover.missed > 0 ? Tone::Warning : Tone::Plain}},
             jobs.empty() ? saving.evidence : std::nullopt,
             {},
             jobs});
    }
    return entries;
}

QList<KeyedTreeModel::Column> poolColumns()
{
    return {{Tr::tr("Pool")}, {Tr::tr("Queue, median"), Qt::AlignRight}, {Tr::tr("p95"), Qt::AlignRight}};
}

CellTable::Entries poolEntries(std::span<const CostView::Pool> pools)
{
    CellTable::Entries entries;
    for (const CostView::Pool &pool : pools)
        entries.push_back({pool.labels,
                           {{.text = poolName(pool.labels)},
                            Cell::duration(pool.waits.median()),
                            Cell::duration(pool.waits.percentile(95))}});
    return entries;
}

QList<KeyedTreeModel::Column> machineColumns()
{
    return {{Tr::tr("Machine")},
            {Tr::tr("Pool")},
            {Tr::tr("Runs that failed on it"), Qt::AlignRight},
            {Tr::tr("On its peers"), Qt::AlignRight}};
}

CellTable::Entries machineEntries(std::span<const MachineRecord> machines)
{
    CellTable::Entries entries;
    for (const MachineRecord &machine : machines) {
        Cell own = failureRateCell(machine.own);
        own.tone = machine.isFaulty ? Tone::Bad : Tone::Plain;
        entries.push_back({machine.labels + u'/' + machine.name,
                           {{.text = machine.name,
                             .mark = machine.isFaulty ? Mark{Glyph::Triangle, Tone::Bad} : Mark(),
                             .note = machine.isFaulty ? Tr::tr("faulty") : QString()},
                            {.text = poolName(machine.labels), .tone = Tone::Quiet},
                            own,
                            failureRateCell(machine.peers)},
                           machine.isFaulty ? std::optional(machine.faults.front().job.link()) : std::nullopt});
    }
    return entries;
}

} // namespace runboard::tables
