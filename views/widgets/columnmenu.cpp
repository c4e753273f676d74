#include "views/widgets/columnmenu.h"

#include "models/domain/text.h"

#include "views/widgets/columnresizer.h"
#include <QHeaderView>
#include <QMenu>
#include <QTreeView>

namespace runboard {

void offerColumns(QTreeView &list)
{
    QHeaderView *header = list.header();
    header->setSectionsMovable(true);
    auto *shown = new QMenu(Tr::tr("Columns"), &list);
    auto *sorted = new QMenu(Tr::tr("Sort by"), &list);
    for (QWidget *owner : std::initializer_list<QWidget *>{&list, header})
        owner->addActions({shown->menuAction(), sorted->menuAction()});
    header->setContextMenuPolicy(Qt::ActionsContextMenu);

    for (int column = 0; column < header->count(); ++column) {
        const QString title = list.model()->headerData(column, Qt::Horizontal).toString();
        if (title.isEmpty())
            continue;
        QAction *show =
            shown->addAction(title, header, [header, column](bool on) { header->setSectionHidden(column, !on); });
        show->setCheckable(true);
        // The first has the branches of a tree, and a wide one fills the list.
        show->setEnabled(column > 0 && header->sectionResizeMode(column) != QHeaderView::Stretch);
        QObject::connect(shown, &QMenu::aboutToShow, show, [=] { show->setChecked(!header->isSectionHidden(column)); });
        sorted->addAction(title, header, [header, column] {
            const bool turns =
                header->sortIndicatorSection() == column && header->sortIndicatorOrder() == Qt::AscendingOrder;
            header->setSortIndicator(column, turns ? Qt::DescendingOrder : Qt::AscendingOrder);
        });
    }
    shown->addSeparator();
    shown->addAction(Tr::tr("Reset widths"), header, [resizer = new ColumnResizer(*header)] { resizer->reset(); });
    sorted->addSeparator();
    sorted->addAction(Tr::tr("Default order"), header, [header] { header->setSortIndicator(-1, Qt::AscendingOrder); });
}

} // namespace runboard
