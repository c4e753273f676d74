#include "models/items/pagelistmodel.h"

#include "models/domain/pagekey.h"
#include "models/domain/text.h"

namespace runboard {

PageListModel::PageListModel(QObject *parent)
    : KeyedTreeModel({{Tr::tr("Page")}}, parent)
{
}

void PageListModel::setPages(const QList<std::pair<QString, qsizetype>> &titlesAndCounts)
{
    std::vector<Row> rows;
    for (const auto &[title, count] : titlesAndCounts)
        rows.push_back({title,
                        Cell{.text = title,
                             .note = count > 0 ? numberText(count) : QString(),
                             .toolTip = rows.size() < pagesWithAKey
                                 ? Tr::tr("%1 (Ctrl+%2)").arg(title).arg((rows.size() + 1) % pagesWithAKey)
                                 : title}});
    setRows(std::move(rows));
}

Cell PageListModel::cell(const std::any &value, int /*column*/) const
{
    return std::any_cast<Cell>(value);
}

} // namespace runboard
