#include "models/items/workflowstripmodel.h"

#include "models/domain/base/text.h"
#include "models/wording/overviewtext.h"

namespace runboard {

WorkflowStripModel::WorkflowStripModel(QObject *parent)
    : KeyedTreeModel({{Tr::tr("Workflow")},
                      {Tr::tr("Latest runs, newest on the right")},
                      {Tr::tr("Pass rate"), Qt::AlignRight},
                      {Tr::tr("Median"), Qt::AlignRight},
                      {Tr::tr("Last run"), Qt::AlignRight}},
                     parent)
{
}

void WorkflowStripModel::setStrips(const std::vector<WorkflowStrip> &strips, Time now)
{
    m_now = now;
    std::vector<Row> rows;
    rows.reserve(strips.size());
    for (const WorkflowStrip &strip : strips)
        rows.push_back({QString::number(qint64(strip.project)) + u'/' + strip.id, strip});
    setRows(std::move(rows));
}

const WorkflowStrip &WorkflowStripModel::stripAt(const QModelIndex &index) const
{
    return std::any_cast<const WorkflowStrip &>(valueAt(index));
}

Cell WorkflowStripModel::cell(const std::any &value, int column) const
{
    const auto &strip = std::any_cast<const WorkflowStrip &>(value);
    switch (column) {
    case NameColumn:
        return {.text = strip.name, .mark = markOf(strip.outcome), .note = stripNote(strip)};
    case StripColumn:
        return {.value = int(strip.outcome)};
    case PassRateColumn:
        return Cell::passRate(strip.results);
    case MedianColumn:
        return Cell::duration(strip.median);
    default:
        return Cell::age(strip.runs.back().run.created, m_now);
    }
}

} // namespace runboard
