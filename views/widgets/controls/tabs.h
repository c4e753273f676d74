#pragma once

#include "views/widgets/controls/card.h"
#include <QBoxLayout>
#include <QButtonGroup>
#include <QStackedWidget>

namespace runboard {

/// A card with a row of tabs, and beside them the tools of the one on show.
class Tabs : public Card
{
    Q_OBJECT

public:
    Tabs();

    void addTab(const QString &title, QWidget *content, QWidget *tools = nullptr);
    void showTab(QWidget *content);
    void setOffered(QWidget *content, bool offered);
    bool isShowing(const QWidget *content) const { return m_contents->currentWidget() == content; }

signals:
    void tabShown();

private:
    QButtonGroup m_buttons;
    QBoxLayout *m_titles;
    /// Those after the first four, which go below them in a narrow card.
    QBoxLayout *m_laterTitles;
    QBoxLayout *m_tools;
    QStackedWidget *m_contents = new QStackedWidget;
};

} // namespace runboard
