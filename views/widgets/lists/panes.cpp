#include "views/widgets/lists/panes.h"

#include "views/widgets/lists/tableview.h"

namespace runboard {

namespace {

template <typename Visit>
void forEachArrangeable(const QWidget &parent, const Visit &visit)
{
    for (Panes *panes : parent.findChildren<Panes *>())
        visit(*panes);
    for (TableView *list : parent.findChildren<TableView *>()) {
        if (list->isSortingEnabled())
            visit(*list);
    }
}

} // namespace

Panes::Panes(Qt::Orientation orientation, const QString &key, std::initializer_list<Pane> panes)
    : QSplitter(orientation)
    , m_panes(panes)
{
    setObjectName(key);
    setHandleWidth(cardGap);
    setChildrenCollapsible(false);
    for (const Pane &pane : panes) {
        addWidget(pane.widget);
        setStretchFactor(count() - 1, std::min(pane.stretch, 1));
    }
    // QSplitter stacks them last to first, which is the order in which a screen reader would read them.
    for (const Pane &pane : panes)
        pane.widget->raise();
    for (int gap = 1; gap < count(); ++gap) {
        handle(gap)->raise();
        handle(gap)->setAccessibleName(Tr::tr("Divider"));
    }
    connect(this, &QSplitter::splitterMoved, this, [this] { m_isDragged = true; });
}

QByteArray Panes::arrangement() const
{
    return m_isDragged ? saveState() : QByteArray();
}

void Panes::arrange(const QByteArray &state)
{
    m_isDragged = restoreState(state);
}

QSize Panes::minimumSizeHint() const
{
    // QSplitter does not ask how high a pane must be for its wrapped text.
    QSize least = QSplitter::minimumSizeHint();
    for (const Pane &pane : m_panes) {
        if (const QLayout *layout = pane.widget->layout();
            layout && pane.widget->isVisible() && orientation() == Qt::Horizontal)
            least.setHeight(std::max(least.height(), layout->minimumHeightForWidth(pane.widget->width())));
    }
    return least;
}

bool Panes::event(QEvent *event)
{
    const bool handled = QSplitter::event(event);
    if (!m_isDragged && (event->type() == QEvent::Resize || event->type() == QEvent::LayoutRequest))
        shareOut();
    if (event->type() == QEvent::Resize && orientation() == Qt::Horizontal)
        updateGeometry();
    return handled;
}

void Panes::shareOut()
{
    const auto along = [this](QSize size) { return orientation() == Qt::Horizontal ? size.width() : size.height(); };
    int room = along(size()) + handleWidth();
    int parts = 0;
    for (const auto &[widget, stretch] : m_panes) {
        if (widget->isHidden())
            continue;
        room -= handleWidth() + (stretch == 0 ? along(widget->sizeHint()) : 0);
        parts += stretch;
    }
    QList<int> sizes;
    for (const auto &[widget, stretch] : m_panes)
        sizes.append(stretch == 0 ? along(widget->sizeHint()) : std::max(1, room * stretch / std::max(1, parts)));
    setSizes(sizes);
}

QVariantMap arrangementOf(const QWidget &parent)
{
    QVariantMap arrangement;
    forEachArrangeable(parent, [&](const auto &part) { arrangement.insert(part.objectName(), part.arrangement()); });
    return arrangement;
}

void arrangeWithin(const QWidget &parent, const QVariantMap &arrangement)
{
    forEachArrangeable(parent, [&](auto &part) { part.arrange(arrangement.value(part.objectName()).toByteArray()); });
}

} // namespace runboard
