#pragma once

#include "views/widgets/lists/panes.h"
#include "views/widgets/lists/tableview.h"
#include "views/window/pages/detailpane.h"

namespace runboard {

/// A list with the detail of its current row beside it.
class ListPane : public Panes
{
    Q_OBJECT

public:
    /// `key` names its columns in the settings. It takes over `actions`.
    ListPane(Queries &queries, const QString &name, const QString &key, ActionBar *actions = new ActionBar);

    TableView &list() const { return *m_list; }
    const DetailPtr &detail() const { return m_detail->detail(); }
    /// The row with the `chosen` key becomes current. Until one has been chosen, the first is.
    void setTable(Table table, const QString &chosen = {});
    void forgetChoice() { m_isChosen = false; }

signals:
    void placeRequested(const runboard::Place &place);
    /// By the user.
    void rowChosen();

private:
    ListPane(TableView *list, DetailPane *detail, const QString &key);
    void showCurrent();

    TableView *m_list;
    DetailPane *m_detail;
    bool m_isChosen = false;
    bool m_isFilling = false;
};

} // namespace runboard
