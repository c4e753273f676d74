#include "models/items/runlistmodel.h"

#include "models/domain/base/text.h"
#include "models/wording/runtext.h"

namespace runboard {

RunListModel::RunListModel(QObject *parent)
    : KeyedTreeModel({{Tr::tr("Outcome")},
                      {Tr::tr("Run")},
                      {Tr::tr("Title")},
                      {Tr::tr("Branch")},
                      {Tr::tr("Duration"), Qt::AlignRight},
                      {Tr::tr("Started"), Qt::AlignRight}},
                     parent)
{
}

void RunListModel::setRuns(std::vector<RunListItem> runs, Time now)
{
    m_now = now;
    const auto owner = std::make_shared<const std::vector<RunListItem>>(std::move(runs));
    std::vector<Row> rows;
    rows.reserve(owner->size());
    for (const RunListItem &run : *owner)
        rows.push_back({run.run.id.value, &run, Link{run.run.id}});
    setRows(std::move(rows), owner);
}

QVariant RunListModel::data(const QModelIndex &index, int role) const
{
    if (role == UrlRole && index.isValid())
        return std::any_cast<const RunListItem *>(valueAt(index))->run.url;
    return KeyedTreeModel::data(index, role);
}

Cell RunListModel::cell(const std::any &value, int column) const
{
    const RunListItem &brief = *std::any_cast<const RunListItem *>(value);
    const Run &run = brief.run;
    switch (column) {
    case OutcomeColumn:
        return {outcomeText(brief.outcome), int(brief.outcome), markOf(brief.outcome)};
    case RunColumn:
        return {.text = run.label(), .note = run.attempt > 1 ? Tr::tr("attempt %1").arg(run.attempt) : QString()};
    case TitleColumn:
        return {.text = run.title.isEmpty() ? Tr::tr("(no title)") : run.title,
                .note = summaryText(brief.summary).text()};
    case BranchColumn:
        return {.text = run.branch.isEmpty() ? Tr::tr("(no branch)") : run.branchLabel(), .tone = Tone::Quiet};
    case DurationColumn:
        return Cell::duration(brief.duration);
    default:
        return Cell::age(run.created, m_now);
    }
}

} // namespace runboard
