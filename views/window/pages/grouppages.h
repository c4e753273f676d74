#pragma once

#include "models/index/queries.h"
#include "models/items/sortproxy.h"
#include "views/widgets/controls/placeholder.h"
#include "views/widgets/lists/itemtree.h"
#include "views/window/pages/page.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QStackedWidget>

namespace runboard {

/// A sentence over a searchable tree of groups, across all runs in view.
class GroupPage : public Page
{
public:
    QWidget *tools() const override { return m_search; }

protected:
    /// Takes over `model`. `key` names its columns in the settings.
    GroupPage(Queries &queries, QAbstractItemModel *model, const QString &name, const QString &key,
              const QList<int> &wideColumns, CellDelegate::Notes notes = CellDelegate::Notes::AfterText);

    ItemTree &tree() const { return *m_tree; }
    /// Beside the sentence.
    void addButton(QWidget *button);
    virtual ProjectId projectAt(const QModelIndex & /*index*/) const { return scope()->project().id; }

    /// `nothing` is said when there are no groups and no gaps in the data that could hide some.
    void present(const Summary &summary, const QString &nothing);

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
    QBoxLayout *m_summaryRow = nullptr;
    QStackedWidget *m_stack = new QStackedWidget;
    Placeholder *m_placeholder = new Placeholder;
};

class AnnotationsPage : public GroupPage
{
public:
    explicit AnnotationsPage(Queries &queries);

private:
    void reload() override;
};

class CancellationsPage : public GroupPage
{
public:
    explicit CancellationsPage(Queries &queries);

private:
    void reload() override;
};

} // namespace runboard
