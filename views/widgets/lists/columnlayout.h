#pragma once

#include "models/topics/output/table.h"
#include <QEvent>
#include <QMenu>
#include <QObject>
#include <QTreeView>

namespace runboard {

/// Sizes a list's columns as their headings say, hides those that it has no room for, and keeps what the user has done
/// to them.
class ColumnLayout : public QObject
{
public:
    explicit ColumnLayout(QTreeView &list);

    /// With `hidesBadge`, the first column is drawn inside another.
    void setHeadings(const QList<Table::Heading> &headings, bool hidesBadge);
    /// Lets columns be dragged, and adds showing and sorting to the list's context menu, which the keyboard can reach.
    void offerMenus();
    int firstShown() const { return int(m_hidesBadge); }
    /// All that the user has not hidden, in the order on screen.
    QList<int> wanted() const;

    QByteArray state() const;
    /// It waits for the headings, if need be.
    void restore(const QByteArray &state);

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    void resetWidths();
    void hideWhatHasNoRoom() const;
    void fillMenus();

    QTreeView &m_list;
    QList<Table::Heading> m_headings;
    bool m_hidesBadge = false;
    /// Whether a column is shown, for those where the user has said so.
    std::map<int, bool> m_chosen;
    QByteArray m_waitingState;
    QMenu *m_columnMenu = nullptr;
    QMenu *m_sortMenu = nullptr;
};

} // namespace runboard
