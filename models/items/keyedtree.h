#pragma once

#include "models/items/cell.h"

#include <QAbstractItemModel>

#include <any>

namespace runboard {

/// A table or tree whose rows have stable keys. A refresh is a diff by key, so views keep their selection, their open
/// branches and their scroll position.
class KeyedTreeModel : public QAbstractItemModel
{
public:
    struct Column
    {
        QString title;
        Qt::Alignment alignment = Qt::AlignLeft;
    };

    QModelIndex index(int row, int column, const QModelIndex &parent = {}) const override;
    QModelIndex parent(const QModelIndex &child) const override;
    int rowCount(const QModelIndex &parent = {}) const override;
    int columnCount(const QModelIndex &parent = {}) const override;
    bool hasChildren(const QModelIndex &parent = {}) const override;

    QVariant data(const QModelIndex &index, int role = Qt::DisplayRole) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role = Qt::DisplayRole) const override;

protected:
    /// A key is unique among its siblings. The subclass says what `value` holds.
    struct Row
    {
        QString key;
        std::any value;
        std::optional<Link> link;
        /// Null without children. It is called when a view first asks for them, as most branches are never opened.
        std::function<std::vector<Row>()> children;
    };

    KeyedTreeModel(QList<Column> columns, QObject *parent);

    /// For children that are at hand.
    static decltype(Row::children) given(std::vector<Row> children);

    /// `owner` keeps alive what the rows point into, for as long as they are shown.
    void setRows(std::vector<Row> rows, std::shared_ptr<const void> owner = {});
    virtual Cell cell(const std::any &value, int column) const = 0;
    /// It also takes the index of a proxy.
    const std::any &valueAt(const QModelIndex &index) const { return nodeAt(sourceOf(index)).value; }

private:
    struct Node
    {
        QString key;
        std::any value;
        std::optional<Link> link;
        const Node *parent = nullptr;
        int row = 0;
        /// Null once it has been called.
        mutable std::function<std::vector<Row>()> makeChildren;
        mutable std::vector<std::unique_ptr<Node>> children;

        void renumber(size_t from) const;
        const std::vector<std::unique_ptr<Node>> &madeChildren() const;
    };

    const Node &nodeAt(const QModelIndex &index) const;
    static std::unique_ptr<Node> nodeFrom(Row row, const Node *parent);
    /// Returns whether any of its rows stayed.
    bool merge(Node &node, const QModelIndex &index, std::vector<Row> rows);
    void removeAbsent(Node &node, const QModelIndex &index, const QHash<QString, int> &wanted);
    void reorder(Node &node, const QHash<QString, int> &wanted);

    QList<Column> m_columns;
    Node m_root;
    std::shared_ptr<const void> m_owner;

    bool m_childrenChanged = false;
};

} // namespace runboard
