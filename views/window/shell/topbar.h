#pragma once

#include "models/session/session.h"
#include "views/widgets/controls/card.h"
#include "views/widgets/controls/controls.h"
#include "views/widgets/controls/labels.h"
#include <QPointer>

class QBoxLayout;

namespace runboard {

/// The page's title, the filters, the page's own tools and the project's menu.
class TopBar : public Bar
{
    Q_OBJECT

public:
    TopBar(Session &session, QMenu *projectMenu);

    void setExportMenu(QMenu *menu) { m_export->setMenu(menu); }
    /// Takes over a page's tools, which are hidden until its turn.
    void addTools(QWidget *tools);
    void showPage(const QString &title, QWidget *tools);
    /// One run is open: the filters give way to a way back.
    void showRun(const QString &backTo);

signals:
    void backRequested();

private:
    void showChoices();
    void apply();

    Session &m_session;
    Label *m_title = (new Label)->strong(1.2);
    QPushButton *m_back = linkButton({});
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
