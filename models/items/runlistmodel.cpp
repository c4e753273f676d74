#include "models/items/runlistmodel.h"

#include "models/domain/text.h"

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

void RunListModel::setBoard(const BoardPtr &board)
{
    m_now = board->now;
    std::vector<Row> rows;
    rows.reserve(board->runs.size());
    for (const RunPtr &run : board->runs)
        rows.push_back({run->run.id.value, run.get(), Link{run->run.id}});
    setRows(std::move(rows), board);
}

const ExplainedRun &RunListModel::runAt(int row) const
{
    return *std::any_cast<const ExplainedRun *>(valueAt(index(row, 0)));
}

Cell RunListModel::cell(const std::any &value, int column) const
{
    const ExplainedRun &explained = *std::any_cast<const ExplainedRun *>(value);
    const Run &run = explained.run;
    switch (column) {
    case OutcomeColumn:
        return {outcomeText(explained.outcome), int(explained.outcome), markOf(explained.outcome)};
    case RunColumn:
        return {.text = explained.label(), .note = run.attempt > 1 ? Tr::tr("attempt %1").arg(run.attempt) : QString()};
    case TitleColumn:
        return {.text = run.title.isEmpty() ? Tr::tr("(no title)") : run.title, .note = explained.summary.text()};
    case BranchColumn:
        return {.text = run.branch.isEmpty() ? Tr::tr("(no branch)") : run.branchLabel(), .tone = Tone::Quiet};
    case DurationColumn:
        return Cell::duration(explained.duration);
    default:
        return Cell::age(run.created, m_now);
    }
}

} // namespace runboard
