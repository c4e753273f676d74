#include "models/items/cancellationmodel.h"

#include "models/domain/text.h"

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

void CancellationModel::setBoard(const BoardPtr &board)
{
    m_now = board->now;
    std::vector<Row> rows;
    for (const CancellationGroup &group : board->cancellations) {
        Row &row = rows.emplace_back(Row{causeKey(group.total.cause), &group});
        for (const Stoppage &stoppage : group.runs) {
            const Link link = stoppage.jobs == 1 ? stoppage.latest.link() : Link{stoppage.latest.run->run.id};
            row.children.push_back({link.run.value, &stoppage, link});
        }
    }
    setRows(std::move(rows), board);
}

Cell CancellationModel::cell(const std::any &value, int column) const
{
    const auto *group = std::any_cast<const CancellationGroup *>(&value);
    const Stoppage &stoppage = group ? (*group)->total : *std::any_cast<const Stoppage *>(value);
    const ExplainedRun &run = *stoppage.latest.run;
    switch (column) {
    case CauseColumn:
        if (!group)
            return {.text = run.label(), .mark = markOf(run.outcome), .note = run.run.title};
        return {.text = causeText(stoppage.cause),
                .mark = markOf(stoppage.cause == Cause::Timeout ? Outcome::TimedOut : Outcome::Cancelled),
                .note = Tr::tr("%Ln run(s)", nullptr, int((*group)->runs.size()))};
    case ByColumn:
        if (stoppage.by.isEmpty() && !group && stoppage.jobs == 1)
            return {.text = stoppage.latest.job->label(), .tone = Tone::Quiet};
        return {.text = culpritsText(stoppage), .toolTip = stoppage.by.mid(0, 20).join(u'\n')};
    case JobsColumn:
        return Cell::number(stoppage.jobs);
    case InferredColumn:
        return {.text = stoppage.inferred > 0 ? numberText(stoppage.inferred) : QString(),
                .value = stoppage.inferred,
                .tone = Tone::Quiet,
                .toolTip =
                    Tr::tr("Jobs that gave no cause, and take the one that the other jobs of their attempt point to")};
    case LostColumn:
        return Cell::duration(stoppage.timeLost);
    default:
        return Cell::age(run.run.created, m_now);
    }
}

} // namespace runboard
