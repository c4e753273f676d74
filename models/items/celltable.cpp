#include "models/items/celltable.h"
#include "models/domain/base/text.h"

namespace runboard {

CellTable::CellTable(QList<Column> columns, QObject *parent)
    : KeyedTreeModel(std::move(columns), parent)
{
}

void CellTable::setEntries(const Entries &entries)
{
    setRows(rowsOf(entries));
}

QVariant CellTable::data(const QModelIndex &index, int role) const
{
    if (role == UrlRole && index.isValid())
        return std::any_cast<const Entry &>(valueAt(index)).url;
    return KeyedTreeModel::data(index, role);
}

Cell CellTable::cell(const std::any &value, int column) const
{
    return std::any_cast<const Entry &>(value).cells.value(column);
}

std::vector<KeyedTreeModel::Row> CellTable::rowsOf(const Entries &entries)
{
    std::vector<Row> rows;
    QHash<QString, int> repeats;
    for (const Entry &entry : entries) {
        const int repeat = repeats[entry.key]++;
        rows.push_back({repeat == 0 ? entry.key : entry.key + QChar(0) + QString::number(repeat),
                        Entry{.cells = entry.cells, .url = entry.url}, entry.link, given(rowsOf(entry.children))});
    }
    return rows;
}

CellTable::Entries ofProject(CellTable::Entries entries, const Project &project, int column)
{
    for (CellTable::Entry &entry : entries) {
        entry.key.prepend(QString::number(qint64(project.id)) + u'/');
        entry.cells[column].note = dotted({project.name, entry.cells[column].note});
    }
    return entries;
}

ProjectId projectOfRow(QModelIndex index)
{
    while (index.parent().isValid())
        index = index.parent();
    return ProjectId(index.data(KeyRole).toString().section(u'/', 0, 0).toLongLong());
}

} // namespace runboard
