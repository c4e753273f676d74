#include "models/items/tablemodel.h"

#include "models/items/roles.h"
#include <QAbstractProxyModel>
#include <QMetaType>
#include <utility>

namespace runboard {

namespace {

std::vector<Table::Row> withUniqueKeys(std::vector<Table::Row> rows)
{
    QHash<QString, int> repeats;
    for (Table::Row &row : rows) {
        if (const int repeat = repeats[row.key]++; repeat > 0)
            row.key += QChar(0) + QString::number(repeat);
    }
    return rows;
}

std::vector<Table::Row> childrenOf(const Table::Row &row)
{
    return row.children ? withUniqueKeys(row.children()) : std::vector<Table::Row>();
}

QVariant dataOf(const Cell &cell, int role)
{
    switch (role) {
    case CellRole:
        return QVariant::fromValue(&cell);
    case Qt::DisplayRole:
        return printable(cell.text);
    case NoteRole:
        return printable(cell.note);
    case SortRole:
        return cell.value.isValid() ? cell.value : cell.text;
    case Qt::AccessibleTextRole:
        return printable(cell.note.isEmpty() ? cell.text : cell.text + u", "_s + cell.note);
    case Qt::ToolTipRole:
        if (!cell.toolTip.isEmpty())
            return plainToolTip(cell.toolTip);
        return plainToolTip(cell.exactTime ? dateTimeText(*cell.exactTime) : (cell.text + u'\n' + cell.note).trimmed());
    default:
        return {};
    }
}

} // namespace

void TableModel::setTable(Table table)
{
    if (table.headings != m_headings) {
        beginResetModel();
        m_headings = table.headings;
        m_root.children.clear();
        endResetModel();
    }
    if (merge(m_root, {}, withUniqueKeys(std::move(table.rows))))
        emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
    // One signal for all branches: with a dataChanged() for each, a view would measure its columns as many times.
    if (std::exchange(m_childrenChanged, false)) {
        emit layoutAboutToBeChanged();
        emit layoutChanged();
    }
}

const Table::Row &TableModel::rowAt(const QModelIndex &index) const
{
    const auto *proxy = qobject_cast<const QAbstractProxyModel *>(index.model());
    return nodeAt(proxy ? proxy->mapToSource(index) : index).content;
}

int TableModel::columnCount(const QModelIndex & /*parent*/) const
{
    return int(m_headings.size());
}

bool TableModel::hasChildren(const QModelIndex &parent) const
{
    const Node &node = nodeAt(parent);
    return parent.column() <= 0 && (!node.children.empty() || (node.content.children && !node.hasMadeChildren));
}

Qt::ItemFlags TableModel::flags(const QModelIndex &index) const
{
    return nodeAt(index).content.isHeading ? Qt::NoItemFlags : QAbstractItemModel::flags(index);
}

QVariant TableModel::data(const QModelIndex &index, int role) const
{
    if (!index.isValid())
        return {};
    const Node &node = nodeAt(index);
    if (role == Qt::TextAlignmentRole)
        return headerData(index.column(), Qt::Horizontal, role);
    if (role == KeyRole)
        return node.content.key;
    if (!node.cells)
        node.cells.emplace(node.content.cells()).resize(m_headings.size());
    // A view may draw the badge inside this column, and hide its own.
    const bool followsBadge =
        role == Qt::AccessibleTextRole && index.column() == 1 && m_headings.first().fit == Fit::Badge;
    const QVariant value = dataOf(node.cells->at(index.column()), role);
    return followsBadge ? dotted({printable(node.cells->first().text), value.toString()}) : value;
}

QVariant TableModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || section < 0 || section >= m_headings.size())
        return {};
    if (role == Qt::TextAlignmentRole)
        return ((m_headings[section].fit == Fit::Number ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter).toInt();
    return role == Qt::DisplayRole ? m_headings[section].title : QVariant();
}

bool TableModel::merge(Node &node, const QModelIndex &index, std::vector<Table::Row> rows)
{
    QHash<QString, int> wanted;
    for (const Table::Row &row : rows)
        wanted.insert(row.key, int(wanted.size()));
    removeAbsent(node, index, wanted);
    reorder(node, wanted);

    auto &children = node.children;
    const bool anyStay = !children.empty();
    for (size_t at = 0; at < rows.size();) {
        // What is left is in the wanted order, so every row before the next one that stays is new.
        const size_t nextKept = at < children.size() ? size_t(wanted.value(children[at]->content.key)) : rows.size();
        if (nextKept <= at) {
            Node &child = *children[at];
            child.content = std::move(rows[at]);
            child.cells.reset();
            if (child.hasMadeChildren)
                m_childrenChanged |= merge(child, createIndex(int(at), 0, &child), childrenOf(child.content));
            ++at;
            continue;
        }
        std::vector<std::unique_ptr<Node>> added;
        for (size_t row = at; row < nextKept; ++row)
            added.push_back(std::make_unique<Node>(Node{std::move(rows[row]), &node}));
        beginInsertRows(index, int(at), int(nextKept) - 1);
        children.insert(children.begin() + qsizetype(at), std::make_move_iterator(added.begin()),
                        std::make_move_iterator(added.end()));
        node.renumber(at);
        endInsertRows();
        at = nextKept;
    }
    return anyStay;
}

QModelIndex TableModel::index(int row, int column, const QModelIndex &parent) const
{
    return hasIndex(row, column, parent) ? createIndex(row, column, nodeAt(parent).madeChildren()[size_t(row)].get())
                                         : QModelIndex();
}

QModelIndex TableModel::parent(const QModelIndex &child) const
{
    const Node *parent = nodeAt(child).parent;
    return parent && parent != &m_root ? createIndex(parent->row, 0, parent) : QModelIndex();
}

int TableModel::rowCount(const QModelIndex &parent) const
{
    return parent.column() > 0 ? 0 : int(nodeAt(parent).madeChildren().size());
}

void TableModel::removeAbsent(Node &node, const QModelIndex &index, const QHash<QString, int> &wanted)
{
    auto &children = node.children;
    for (int last = int(children.size()) - 1; last >= 0; --last) {
        int first = last + 1;
        while (first > 0 && !wanted.contains(children[size_t(first - 1)]->content.key))
            --first;
        if (first > last)
            continue;
        beginRemoveRows(index, first, last);
        children.erase(children.begin() + first, children.begin() + last + 1);
        node.renumber(size_t(first));
        endRemoveRows();
        last = first;
    }
}

void TableModel::reorder(Node &node, const QHash<QString, int> &wanted)
{
    const auto place = [&](const std::unique_ptr<Node> &child) { return wanted.value(child->content.key); };
    if (std::ranges::is_sorted(node.children, {}, place))
        return;
    emit layoutAboutToBeChanged();
    std::ranges::sort(node.children, {}, place);
    node.renumber(0);
    for (const QModelIndex &before : persistentIndexList())
        changePersistentIndex(before, createIndex(nodeAt(before).row, before.column(), before.internalPointer()));
    emit layoutChanged();
}

const TableModel::Node &TableModel::nodeAt(const QModelIndex &index) const
{
    return index.isValid() ? *static_cast<const Node *>(index.constInternalPointer()) : m_root;
}

void TableModel::Node::renumber(size_t from) const
{
    for (size_t at = from; at < children.size(); ++at)
        children[at]->row = int(at);
}

const std::vector<std::unique_ptr<TableModel::Node>> &TableModel::Node::madeChildren() const
{
    if (!std::exchange(hasMadeChildren, true)) {
        for (Table::Row &child : childrenOf(content))
            children.push_back(std::make_unique<Node>(Node{std::move(child), this}));
        renumber(0);
    }
    return children;
}

SortProxy::SortProxy(QAbstractItemModel *source, QObject *parent)
    : QSortFilterProxyModel(parent)
{
    setSortRole(SortRole);
    QSortFilterProxyModel::setSourceModel(source);
}

void SortProxy::sort(int column, Qt::SortOrder order)
{
    if (!m_keepsSourceOrder)
        QSortFilterProxyModel::sort(column, order);
}

bool SortProxy::hasChildren(const QModelIndex &parent) const
{
    return sourceModel()->hasChildren(mapToSource(parent));
}

bool SortProxy::lessThan(const QModelIndex &left, const QModelIndex &right) const
{

    const QVariant value = left.data(SortRole);
    if (value.typeId() == QMetaType::QString)
        return naturalLess(value.toString(), right.data(SortRole).toString());
    return QSortFilterProxyModel::lessThan(left, right);
}

const Cell &cellAt(const QModelIndex &index)
{
    return *index.data(CellRole).value<const Cell *>();
}

} // namespace runboard
