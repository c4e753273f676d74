#include "views/window/pages/listpane.h"

#include "views/widgets/controls/card.h"
#include <QApplication>
#include <QScopedValueRollback>
#include <QSizePolicy>

namespace runboard {

ListPane::ListPane(Queries &queries, const QString &name, const QString &key, ActionBar *actions)
    : ListPane(new TableView(name, CellDelegate::Notes::BelowText), new DetailPane(queries, actions), key)
{
    m_list->insertRowActions(actions->offers());
}

ListPane::ListPane(TableView *list, DetailPane *detail, const QString &key)
    : Panes(Qt::Horizontal, key + u" and detail"_s, {{new Card(column({list})), 1}, {detail, 1}})
    , m_list(list)
    , m_detail(detail)
{
    widget(0)->layout()->setContentsMargins(8, 6, 6, 6);
    list->makeArrangeable(key);
    list->chooseOnClick();
    list->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    list->setMinimumWidth(fontMetrics().averageCharWidth() * 30);
    connect(list, &TableView::placeRequested, this, &ListPane::placeRequested);
    connect(detail, &DetailPane::placeRequested, this, &ListPane::placeRequested);
    connect(list, &TableView::pressed, this, [this] { m_isChosen = true; });
    connect(list, &TableView::currentRowChanged, this, [this] {
        if (m_isFilling)
            return;
        m_isChosen = true;
        emit rowChosen();
        showCurrent();
    });
}

void ListPane::setTable(Table table, const QString &chosen)
{
    const QScopedValueRollback filling(m_isFilling, true);
    const auto needsATitle = [](const Table::Heading &heading) { return heading.fit != Fit::Badge; };
    m_list->setHeaderHidden(std::ranges::count_if(table.headings, needsATitle) < 2);
    m_list->setTable(std::move(table));
    if (!chosen.isEmpty() && m_list->setCurrentKey(chosen))
        m_isChosen = true;
    // A refresh does not take away what is being read, or what an open menu acts on.
    const bool isInUse = m_isChosen || m_detail->underMouse() || QApplication::activePopupWidget();
    if (!m_list->currentRow() || m_list->currentRow()->isHeading || !isInUse)
        m_list->chooseFirstRow();
    showCurrent();
}

void ListPane::showCurrent()
{
    const Table::Row *row = m_list->currentRow();
    m_detail->load(m_list->currentKey(), row ? row->detail : nullptr);
}

} // namespace runboard
