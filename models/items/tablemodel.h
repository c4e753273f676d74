#pragma once

#include "models/topics/output/table.h"
#include <QAbstractItemModel>
#include <QObject>
#include <QSortFilterProxyModel>

namespace runboard {

/// Shows a `Table`. A refresh is a diff by key, so views keep their selection, their open branches and their scroll
/// position.
class TableModel : public QAbstractItemModel
{
    Q_OBJECT

public:
    using QAbstractItemModel::QAbstractItemModel;

    /// Other headings reset the model. A repeated key is numbered.
    void setTable(Table table);
    const QList<Table::Heading> &headings() const { return m_headings; }
    /// It also takes the index of a proxy.
    const Table::Row &rowAt(const QModelIndex &index) const;

    QModelIndex index(int row, int column, const QModelIndex &parent = {}) const override;
    QModelIndex parent(const QModelIndex &child) const override;
    int rowCount(const QModelIndex &parent = {}) const override;
    int columnCount(const QModelIndex &parent = {}) const override;
    bool hasChildren(const QModelIndex &parent = {}) const override;
    Qt::ItemFlags flags(const QModelIndex &index) const override;
    QVariant data(const QModelIndex &index, int role = Qt::DisplayRole) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role = Qt::DisplayRole) const override;

private:
    struct Node
    {
        Table::Row content;
        const Node *parent = nullptr;
        int row = 0;
        /// These are made when a view first asks for them.
        mutable std::optional<QList<Cell>> cells;
        mutable bool hasMadeChildren = false;
        mutable std::vector<std::unique_ptr<Node>> children;

        void renumber(size_t from) const;
        const std::vector<std::unique_ptr<Node>> &madeChildren() const;
    };

    const Node &nodeAt(const QModelIndex &index) const;
    /// Returns whether any of its rows stayed.
    bool merge(Node &node, const QModelIndex &index, std::vector<Table::Row> rows);
    void removeAbsent(Node &node, const QModelIndex &index, const QHash<QString, int> &wanted);
    void reorder(Node &node, const QHash<QString, int> &wanted);

    QList<Table::Heading> m_headings;
    Node m_root;
    bool m_childrenChanged = false;
};

/// Sorts by raw value, and texts naturally.
class SortProxy : public QSortFilterProxyModel
{
    Q_OBJECT

public:
    explicit SortProxy(QAbstractItemModel *source, QObject *parent = nullptr);

    /// For a list whose query sorts it.
    void keepSourceOrder() { m_keepsSourceOrder = true; }
    void sort(int column, Qt::SortOrder order = Qt::AscendingOrder) override;
    /// The base class would have every row's children made.
    bool hasChildren(const QModelIndex &parent = {}) const override;

protected:
    bool lessThan(const QModelIndex &left, const QModelIndex &right) const override;

private:
    bool m_keepsSourceOrder = false;
};

/// Of an index of a `TableModel` or its proxy.
const Cell &cellAt(const QModelIndex &index);

} // namespace runboard
