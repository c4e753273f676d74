#pragma once

#include "models/items/annotationmodel.h"
#include "models/items/cancellationmodel.h"
#include "models/items/deprecationmodel.h"
#include "views/pages/page.h"
#include "views/widgets/itemtree.h"
#include "views/widgets/placeholder.h"

#include <QLineEdit>
#include <QStackedWidget>

namespace runboard {

/// A sentence over a searchable tree of groups, across all runs in view.
class GroupPage : public Page
{
public:
    QWidget *tools() const override { return m_search; }

protected:
    /// Takes over `model`.
    GroupPage(QAbstractItemModel *model, const QString &name, const QList<int> &wideColumns,
              CellDelegate::Notes notes = CellDelegate::Notes::AfterText);

    ItemTree &tree() const { return *m_tree; }

    /// `nothing` is said when there are no groups and no gaps in the data that could hide some.
    void present(const Board &board, const Summary &summary, const QString &nothing);

    template <typename Model>
    Model &model() const
    {
        return static_cast<Model &>(*m_sorted->sourceModel());
    }

private:
    SortProxy *m_sorted;
    QLineEdit *m_search;
    ItemTree *m_tree;
    SummaryLabel *m_summary = new SummaryLabel;
    QStackedWidget *m_stack = new QStackedWidget;
    Placeholder *m_placeholder = new Placeholder;
};

class AnnotationsPage : public GroupPage
{
public:
    AnnotationsPage();
    void showBoard(const BoardPtr &board) override;
};

class CancellationsPage : public GroupPage
{
public:
    CancellationsPage();
    void showBoard(const BoardPtr &board) override;
};

class DeprecationsPage : public GroupPage
{
public:
    DeprecationsPage();
    void showBoard(const BoardPtr &board) override;
};

} // namespace runboard
