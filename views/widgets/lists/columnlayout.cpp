#include "views/widgets/lists/columnlayout.h"

#include "views/widgets/lists/columnresizer.h"
#include <QAction>
#include <QWidget>
#include <utility>

namespace runboard {

namespace {

QHeaderView::ResizeMode resizeModeOf(const Table::Heading &heading)
{
    return heading.fit == Fit::Wide ? QHeaderView::Stretch : QHeaderView::ResizeToContents;
}

} // namespace

ColumnLayout::ColumnLayout(QTreeView &list)
    : QObject(&list)
    , m_list(list)
{
    list.installEventFilter(this);
}

void ColumnLayout::setHeadings(const QList<Table::Heading> &headings, bool hidesBadge)
{
    m_hidesBadge = hidesBadge;
    if (std::exchange(m_headings, headings) != headings) {
        m_list.header()->setStretchLastSection(false);
        m_list.header()->setResizeContentsPrecision(40);
        m_list.header()->setSectionsMovable(m_columnMenu != nullptr);
        m_chosen.clear();
        resetWidths();
        restore(std::exchange(m_waitingState, {}));
        fillMenus();
    }
    hideWhatHasNoRoom();
}

void ColumnLayout::resetWidths()
{
    for (int column = 0; column < m_headings.size(); ++column)
        m_list.header()->setSectionResizeMode(column, resizeModeOf(m_headings[column]));
    emit m_list.header()->geometriesChanged();
}

void ColumnLayout::hideWhatHasNoRoom() const
{
    const int characters = m_list.width() / m_list.fontMetrics().averageCharWidth();
    for (int column = 0; column < m_headings.size(); ++column) {
        const bool isShown =
            m_chosen.contains(column) ? m_chosen.at(column) : characters >= m_headings[column].hideBelow;
        m_list.setColumnHidden(column, !isShown || column < firstShown());
    }
}

bool ColumnLayout::eventFilter(QObject * /*watched*/, QEvent *event)
{
    if (event->type() == QEvent::Resize)
        hideWhatHasNoRoom();
    return false;
}

QList<int> ColumnLayout::wanted() const
{
    QList<int> columns;
    for (int place = 0; place < m_headings.size(); ++place) {
        if (const int column = m_list.header()->logicalIndex(place); !m_chosen.contains(column) || m_chosen.at(column))
            columns.append(column);
    }
    return columns;
}

QByteArray ColumnLayout::state() const
{
    if (m_headings.isEmpty())
        return m_waitingState;
    // A column that only lacks room must not be remembered as hidden.
    for (const int column : wanted())
        m_list.showColumn(column);
    QByteArray saved = m_list.header()->saveState();
    hideWhatHasNoRoom();
    return saved;
}

void ColumnLayout::restore(const QByteArray &state)
{
    m_waitingState = m_headings.isEmpty() ? state : QByteArray();
    // An arrangement of another number of columns would be laid over the wrong ones.
    QHeaderView saved(Qt::Horizontal);
    // Or its first layout would come after the state, and clear it.
    saved.doItemsLayout();
    if (m_headings.isEmpty() || !saved.restoreState(state) || saved.count() != m_headings.size())
        return;

    QHeaderView &header = *m_list.header();
    header.restoreState(state);
    for (int column = 0; column < m_headings.size(); ++column) {
        if (header.isSectionHidden(column) && m_headings[column].fit != Fit::Wide)
            m_chosen[column] = false;
        if (header.sectionResizeMode(column) != QHeaderView::Interactive)
            header.setSectionResizeMode(column, resizeModeOf(m_headings[column]));
    }
    m_list.sortByColumn(header.sortIndicatorSection(), header.sortIndicatorOrder());
    hideWhatHasNoRoom();
}

void ColumnLayout::offerMenus()
{
    m_columnMenu = new QMenu(Tr::tr("Columns"), &m_list);
    m_sortMenu = new QMenu(Tr::tr("Sort by"), &m_list);
    for (QWidget *owner : std::initializer_list<QWidget *>{&m_list, m_list.header()})
        owner->addActions({m_columnMenu->menuAction(), m_sortMenu->menuAction()});
    m_list.header()->setContextMenuPolicy(Qt::ActionsContextMenu);
    connect(new ColumnResizer(*m_list.header()), &ColumnResizer::resetRequested, this, &ColumnLayout::resetWidths);
}

void ColumnLayout::fillMenus()
{
    if (!m_columnMenu)
        return;
    QHeaderView *header = m_list.header();
    for (QMenu *menu : {m_columnMenu, m_sortMenu}) {
        menu->clear();
        menu->menuAction()->setVisible(!m_list.isHeaderHidden());
    }
    for (int column = 0; column < m_headings.size(); ++column) {
        const Table::Heading &heading = m_headings[column];
        if (heading.title.isEmpty())
            continue;
        m_sortMenu->addAction(heading.title, header, [header, column] {
            const bool turns =
                header->sortIndicatorSection() == column && header->sortIndicatorOrder() == Qt::AscendingOrder;
            header->setSortIndicator(column, turns ? Qt::DescendingOrder : Qt::AscendingOrder);
        });
        // The first has the branches of a tree or the badge, and the first wide one names the row.
        if (column == 0 || (heading.fit == Fit::Wide && heading.hideBelow == 0))
            continue;
        QAction *show = m_columnMenu->addAction(heading.title, this, [this, column](bool on) {
            m_chosen[column] = on;
            hideWhatHasNoRoom();
        });
        show->setCheckable(true);
        connect(m_columnMenu, &QMenu::aboutToShow, show, [=] { show->setChecked(!header->isSectionHidden(column)); });
    }
    m_columnMenu->addSeparator();
    m_columnMenu->addAction(Tr::tr("Reset widths"), this, &ColumnLayout::resetWidths);
    m_sortMenu->addSeparator();
    m_sortMenu->addAction(Tr::tr("Default order"), header,
                          [header] { header->setSortIndicator(-1, Qt::AscendingOrder); });
}

} // namespace runboard
