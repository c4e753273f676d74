#include "models/items/pagelistmodel.h"

#include "models/domain/base/text.h"

namespace runboard {

PageListModel::PageListModel(QObject *parent)
    : KeyedTreeModel({{Tr::tr("Page")}}, parent)
{
    setCounts({});
}

void PageListModel::setCounts(const std::map<PageKey, qsizetype> &counts)
{
    std::vector<Row> rows;
    QString group;
    for (const PageKey page : allPages()) {
        if (std::exchange(group, pageGroup(page)) != pageGroup(page))
            rows.push_back({group, Cell{.text = group, .tone = Tone::Quiet, .style = CellStyle::Heading}});
        const qsizetype count = counts.contains(page) ? counts.at(page) : 0;
        rows.push_back({pageNames().at(int(page)),
                        Cell{.text = pageTitle(page),
                             .note = count > 0 ? numberText(count) : QString(),
                             .toolTip = Tr::tr("%1 (%2)").arg(pageTitle(page), pageShortcut(page))}});
    }
    setRows(std::move(rows));
}

std::optional<PageKey> PageListModel::pageAt(const QModelIndex &index)
{
    const qsizetype page = pageNames().indexOf(index.data(KeyRole).toString());
    return page < 0 ? std::nullopt : std::optional(PageKey(page));
}

QModelIndex PageListModel::indexOf(PageKey page) const
{
    return indexOfKey(*this, pageNames().at(int(page)));
}

Qt::ItemFlags PageListModel::flags(const QModelIndex &index) const
{
    return pageAt(index) ? KeyedTreeModel::flags(index) : Qt::NoItemFlags;
}

Cell PageListModel::cell(const std::any &value, int /*column*/) const
{
    return std::any_cast<Cell>(value);
}

} // namespace runboard
