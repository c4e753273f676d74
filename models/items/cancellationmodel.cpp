#include "models/items/cancellationmodel.h"

#include "models/domain/base/text.h"
#include "models/wording/grouptext.h"
#include "models/wording/runtext.h"

namespace runboard {

CancellationModel::CancellationModel(QObject *parent)
    : KeyedTreeModel({{Tr::tr("Cause")},
                      {Tr::tr("By")},
                      {Tr::tr("Jobs"), Qt::AlignRight},
                      {Tr::tr("Inferred"), Qt::AlignRight},
                      {Tr::tr("Runner time lost"), Qt::AlignRight},
                      {Tr::tr("Last seen"), Qt::AlignRight}},
                     parent)
{
}

void CancellationModel::setGroups(std::vector<CancellationGroup> groups, Time now)
{
    m_now = now;
    const auto owner = std::make_shared<const std::vector<CancellationGroup>>(std::move(groups));
    std::vector<Row> rows;
    for (const CancellationGroup &group : *owner) {
        rows.push_back({causeKey(group.total.cause), &group, {}, [&group] {
                            std::vector<Row> runs;
                            runs.reserve(group.runs.size());
                            for (const StoppedRun &each : group.runs)
                                runs.push_back(
                                    {each.run.id.value, &each,
                                     each.stoppage.jobs == 1 ? each.stoppage.first->link() : Link{each.run.id}});
                            return runs;
                        }});
    }
    setRows(std::move(rows), owner);
}

Cell CancellationModel::cell(const std::any &value, int column) const
{
    const auto *group = std::any_cast<const CancellationGroup *>(&value);
    const StoppedRun &latest = group ? (*group)->runs.front() : *std::any_cast<const StoppedRun *>(value);
    const Stoppage &stoppage = group ? (*group)->total : latest.stoppage;
    switch (column) {
    case CauseColumn:
        if (!group)
            return {.text = latest.run.label(), .mark = markOf(latest.outcome), .note = latest.title};
        return {
            .text = causeText(stoppage.cause),
            .mark = markOf(stoppage.cause == Cause::Timeout ? Outcome::TimedOut : Outcome::Cancelled),
            .note = (*group)->runCount > std::ssize((*group)->runs)
                ? Tr::tr("%Ln runs; the latest %1 are listed", nullptr, (*group)->runCount).arg((*group)->runs.size())
                : Tr::tr("%Ln runs", nullptr, (*group)->runCount)};
    case ByColumn: {
        const QStringList by = group ? (*group)->rankedCulprits() : stoppage.by;
        if (by.isEmpty() && !group && stoppage.jobs == 1)
            return {.text = stoppage.first->label(), .tone = Tone::Quiet};
        return {.text = culpritsText(stoppage.cause, by), .toolTip = by.mid(0, 20).join(u'\n')};
    }
    case JobsColumn:
        return Cell::number(stoppage.jobs);
    case InferredColumn:
        return {.text = stoppage.inferred > 0 ? numberText(stoppage.inferred) : QString(),
                .value = stoppage.inferred,
                .tone = Tone::Quiet,
                .toolTip = Tr::tr("These jobs gave no cause, so it is inferred from the other jobs of their run")};
    case LostColumn:
        return Cell::duration(stoppage.timeLost);
    default:
        return Cell::age(latest.run.created, m_now);
    }
}

} // namespace runboard
