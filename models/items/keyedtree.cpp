#include "models/items/keyedtree.h"

namespace runboard {

KeyedTreeModel::KeyedTreeModel(QList<Column> columns, QObject *parent)
    : QAbstractItemModel(parent)
    , m_columns(std::move(columns))
{
}

QModelIndex KeyedTreeModel::index(int row, int column, const QModelIndex &parent) const
{
    return hasIndex(row, column, parent) ? createIndex(row, column, nodeAt(parent).madeChildren()[size_t(row)].get())
                                         : QModelIndex();
}

QModelIndex KeyedTreeModel::parent(const QModelIndex &child) const
{
    const Node *parent = nodeAt(child).parent;
    return parent && parent != &m_root ? createIndex(parent->row, 0, parent) : QModelIndex();
}

int KeyedTreeModel::rowCount(const QModelIndex &parent) const
{
    return parent.column() > 0 ? 0 : int(nodeAt(parent).madeChildren().size());
}

int KeyedTreeModel::columnCount(const QModelIndex & /*parent*/) const
{
    return int(m_columns.size());
}

bool KeyedTreeModel::hasChildren(const QModelIndex &parent) const
{
    return parent.column() <= 0 && (nodeAt(parent).makeChildren || !nodeAt(parent).children.empty());
}

QVariant KeyedTreeModel::data(const QModelIndex &index, int role) const
{
    if (!index.isValid())
        return {};
    const Node &node = nodeAt(index);
    switch (role) {
    case Qt::TextAlignmentRole:
        return headerData(index.column(), Qt::Horizontal, role);
    case LinkRole:
        return node.link ? QVariant::fromValue(*node.link) : QVariant();
    case KeyRole:
        return node.key;
    default:
        return cell(node.value, index.column()).data(role);
    }
}

QVariant KeyedTreeModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || section < 0 || section >= m_columns.size())
        return {};
    if (role == Qt::TextAlignmentRole)
        return (m_columns[section].alignment | Qt::AlignVCenter).toInt();
    return role == Qt::DisplayRole ? m_columns[section].title : QVariant();
}

void KeyedTreeModel::setRows(std::vector<Row> rows, std::shared_ptr<const void> owner)
{
    // Old and new rows are both on show during the diff.
    const std::shared_ptr<const void> previous = std::exchange(m_owner, std::move(owner));
    if (merge(m_root, {}, std::move(rows)))
        emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
    // One signal for all branches: with a dataChanged() for each, a view would measure its columns as many times.
    if (std::exchange(m_childrenChanged, false)) {
        emit layoutAboutToBeChanged();
        emit layoutChanged();
    }
}

bool KeyedTreeModel::merge(Node &node, const QModelIndex &index, std::vector<Row> rows)
{
    QHash<QString, int> wanted;
    for (const Row &row : rows)
        wanted.insert(row.key, int(wanted.size()));
    Q_ASSERT_X(wanted.size() == std::ssize(rows), "KeyedTreeModel", "two rows have the same key");
    removeAbsent(node, index, wanted);
    reorder(node, wanted);

    auto &children = node.children;
    const bool anyStay = !children.empty();
    for (size_t at = 0; at < rows.size();) {
        // What is left is in the wanted order, so every row before the next one that stays is new.
        const size_t nextKept = at < children.size() ? size_t(wanted.value(children[at]->key)) : rows.size();
        if (nextKept <= at) {
            Node &child = *children[at];
            child.value = std::move(rows[at].value);
            child.link = rows[at].link;
            if (const auto &make = rows[at].children; child.makeChildren && make) {
                child.makeChildren = make;
            } else if (child.makeChildren || !child.children.empty() || make) {
                child.madeChildren();
                m_childrenChanged |= merge(child, createIndex(int(at), 0, &child), make ? make() : std::vector<Row>());
            }
            ++at;
            continue;
        }
        std::vector<std::unique_ptr<Node>> added;
        for (size_t row = at; row < nextKept; ++row)
            added.push_back(nodeFrom(std::move(rows[row]), &node));
        beginInsertRows(index, int(at), int(nextKept) - 1);
        children.insert(children.begin() + qsizetype(at), std::make_move_iterator(added.begin()),
                        std::make_move_iterator(added.end()));
        node.renumber(at);
        endInsertRows();
        at = nextKept;
    }
    return anyStay;
}

void KeyedTreeModel::removeAbsent(Node &node, const QModelIndex &index, const QHash<QString, int> &wanted)
{
    auto &children = node.children;
    for (int last = int(children.size()) - 1; last >= 0; --last) {
        int first = last + 1;
        while (first > 0 && !wanted.contains(children[size_t(first - 1)]->key))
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

void KeyedTreeModel::reorder(Node &node, const QHash<QString, int> &wanted)
{
    const auto place = [&](const std::unique_ptr<Node> &child) { return wanted.value(child->key); };
    if (std::ranges::is_sorted(node.children, {}, place))
        return;
    emit layoutAboutToBeChanged();
    std::ranges::sort(node.children, {}, place);
    node.renumber(0);
    for (const QModelIndex &before : persistentIndexList())
        changePersistentIndex(before, createIndex(nodeAt(before).row, before.column(), before.internalPointer()));
    emit layoutChanged();
}

const KeyedTreeModel::Node &KeyedTreeModel::nodeAt(const QModelIndex &index) const
{
    return index.isValid() ? *static_cast<const Node *>(index.constInternalPointer()) : m_root;
}

std::unique_ptr<KeyedTreeModel::Node> KeyedTreeModel::nodeFrom(Row row, const Node *parent)
{
    return std::make_unique<Node>(
        Node{std::move(row.key), std::move(row.value), std::move(row.link), parent, 0, std::move(row.children)});
}

const std::vector<std::unique_ptr<KeyedTreeModel::Node>> &KeyedTreeModel::Node::madeChildren() const
{
    if (makeChildren) {
        for (Row &child : std::exchange(makeChildren, {})())
            children.push_back(nodeFrom(std::move(child), this));
        renumber(0);
    }
    return children;
}

void KeyedTreeModel::Node::renumber(size_t from) const
{
    for (size_t at = from; at < children.size(); ++at)
        children[at]->row = int(at);
}

decltype(KeyedTreeModel::Row::children) KeyedTreeModel::given(std::vector<Row> children)
{
    if (children.empty())
        return nullptr;
    return [children = std::move(children)] { return children; };
}

} // namespace runboard
