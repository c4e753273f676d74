#pragma once

#include "models/session/session.h"
#include "models/topics/output/place.h"
#include "views/widgets/controls/card.h"
#include "views/widgets/controls/controls.h"
#include "views/widgets/controls/labels.h"
#include <QMenu>

class QBoxLayout;

namespace runboard {

/// The page's title and tabs, the filters, the page's own tools and the project's menu.
class TopBar : public Bar
{
    Q_OBJECT

public:
    TopBar(Session &session, QMenu *projectMenu);

    void setExportMenu(QMenu *menu) { m_export->setMenu(menu); }
    /// Takes over a page's tools, which are hidden until its turn.
    void addTools(QWidget *tools);
    void showTab(Tab tab, QWidget *tools);
    /// One run is open: the filters give way to a way back.
    void showRun(const QString &backTo);

signals:
    void backRequested();
    void tabChosen(runboard::Tab tab);

private:
    void showChoices();
    void showTools(QWidget *tools);
    void apply();

    Session &m_session;
    Label *m_title = (new Label)->strong(1.2);
    QPushButton *m_back = linkButton({});
    std::map<Tab, QPushButton *> m_tabs;
    Chooser *m_workflow;
    Chooser *m_branch;
    Chooser *m_period;
    QPushButton *m_project;
    QPushButton *m_export;
    QWidget *m_filters = nullptr;
    QBoxLayout *m_toolRow = nullptr;
    QPointer<QWidget> m_tools;
    Badge *m_badge = new Badge;
};

} // namespace runboard
