#pragma once

#include "models/domain/projects/project.h"
#include "models/items/keyedtree.h"

namespace runboard {

/// A table or tree whose cells are worked out beforehand, for those that are small or made on a worker.
class CellTable : public KeyedTreeModel
{
public:
    struct Entry
    {
        /// A repeated one is numbered.
        QString key;
        QList<Cell> cells;
        std::optional<Link> link;
        /// Where it leads if it has no link.
        QString url;
        std::vector<Entry> children;
    };
    using Entries = std::vector<Entry>;

    explicit CellTable(QList<Column> columns, QObject *parent = nullptr);

    void setEntries(const Entries &entries);
    QVariant data(const QModelIndex &index, int role = Qt::DisplayRole) const override;

private:
    Cell cell(const std::any &value, int column) const override;
    static std::vector<Row> rowsOf(const Entries &entries);
};

/// For a table of several projects: names `project` in the note of one column, and makes the keys its own.
CellTable::Entries ofProject(CellTable::Entries entries, const Project &project, int column);
/// Of a row from `ofProject()`, or one of its children.
ProjectId projectOfRow(QModelIndex index);

} // namespace runboard
