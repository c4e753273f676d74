#include "views/widgets/controls/tabs.h"

#include "views/widgets/controls/controls.h"
#include "views/widgets/controls/layouts.h"
#include <QPalette>

namespace runboard {

Tabs::Tabs()
    : m_titles(row({stretch}, 2))
    , m_laterTitles(row({stretch}, 2))
    , m_tools(row({}))
{
    setContent(
        column({new FoldingRow(row({new FoldingRow(m_titles, m_laterTitles, 0)}), m_tools), {m_contents, 1}}, 6));
    connect(&m_buttons, &QButtonGroup::idToggled, this, [this](int index, bool on) {
        if (on) {
            m_contents->setCurrentIndex(index);
            emit tabShown();
        }
    });
}

void Tabs::addTab(const QString &title, QWidget *content, QWidget *tools)
{
    QPushButton *button = linkButton(title);
    button->setForegroundRole(QPalette::PlaceholderText);
    button->setCheckable(true);
    m_buttons.addButton(button, m_contents->addWidget(content));
    QBoxLayout *titles = m_contents->count() <= 4 ? m_titles : m_laterTitles;
    titles->insertWidget(titles->count() - 1, button);
    if (tools) {
        tools->hide();
        m_tools->addWidget(tools);
        connect(button, &QPushButton::toggled, tools, &QWidget::setVisible);
    }
    button->setChecked(m_contents->count() == 1);
}

void Tabs::setOffered(QWidget *content, bool offered)
{
    m_buttons.button(m_contents->indexOf(content))->setVisible(offered);
    if (!offered && isShowing(content))
        showTab(m_contents->widget(0));
}

void Tabs::showTab(QWidget *content)
{
    m_buttons.button(m_contents->indexOf(content))->setChecked(true);
}

} // namespace runboard
