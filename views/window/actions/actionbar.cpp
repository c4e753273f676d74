#include "views/window/actions/actionbar.h"

#include "views/widgets/controls/controls.h"

namespace runboard {

ActionBar::ActionBar()
{
    setLayout(m_row);
    hide();
}

void ActionBar::setDetail(const DetailPtr &detail)
{
    m_detail = detail;
    for (const auto &[action, name] : m_names) {
        const QString text = detail ? name(*detail) : QString();
        action->setText(withoutMnemonics(text));
        action->setVisible(!text.isEmpty());
    }
    setVisible(std::ranges::any_of(m_actions, &QAction::isVisible));
    if (detail)
        emit detailShown(*detail);
}

QAction *ActionBar::offer(const Naming &name, const std::function<void(const Detail &)> &act, QMenu *menu)
{
    auto *action = new QAction(this);
    action->setShortcutContext(Qt::WidgetShortcut);
    action->setVisible(false);
    // A copy, as acting may bring another detail.
    connect(action, &QAction::triggered, this, [this, act] {
        if (isEnabled())
            act(*DetailPtr(m_detail));
    });
    m_names.emplace_back(action, name);
    if (menu)
        menu->addAction(action);
    else
        connect(addButton(action), &QPushButton::clicked, action, &QAction::trigger);
    return action;
}

QMenu *ActionBar::offerMenu(const Naming &name)
{
    auto *menu = new QMenu(this);
    menu->menuAction()->setVisible(false);
    m_names.emplace_back(menu->menuAction(), name);
    addButton(menu->menuAction())->setMenu(menu);
    return menu;
}

QPushButton *ActionBar::addButton(QAction *action)
{
    auto *button = new QPushButton;
    button->hide();
    m_row->insertWidget(int(m_actions.size()), button);
    m_actions.append(action);
    connect(action, &QAction::changed, button, [action, button] {
        button->setText(action->text());
        button->setVisible(action->isVisible());
    });
    return button;
}

} // namespace runboard
