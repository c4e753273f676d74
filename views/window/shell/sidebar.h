#pragma once

#include "models/session/session.h"
#include "views/widgets/controls/card.h"
#include "views/widgets/lists/tableview.h"
#include <QPushButton>
#include <QShowEvent>

namespace runboard {

/// The projects with their state, and the pages.
class Sidebar : public Bar
{
    Q_OBJECT

public:
    explicit Sidebar(Session &session);

    void setTab(Tab tab);
    void setHistory(bool canGoBack, bool canGoForward);
    /// With the workflow and the branch that it was left with.
    void chooseProject(ProjectId id);
    void chooseAllProjects();

    QSize sizeHint() const override;

signals:
    void ownChangesCounted(bool hasAny);
    /// With its first tab.
    void pageChosen(runboard::Tab tab);
    void addRequested();

    void projectMenuRequested(QPoint position);

    void jumpRequested();
    /// Back is -1, and forward 1.
    void stepRequested(int step);

protected:
    void showEvent(QShowEvent *event) override;

private:
    void noteFilters();
    void showProjects();
    void showPages();
    Selection selectionOf(ProjectId id);

    void countNext();
    void countOwnChanges();

    Session &m_session;
    /// The user's changes that need them.
    int m_ownCount = 0;
    bool m_isOwnCountDue = true;
    /// The workflow and branch that each project was left with.
    std::map<ProjectId, std::pair<QString, QString>> m_filters;
    /// How many problems each project's page lists as needing attention, and under which filters that was counted.
    std::map<ProjectId, int> m_counts;
    std::map<ProjectId, Selection> m_countedFor;
    Request m_counting;
    TableView *m_projectList;
    TableView *m_pageList;
    QPushButton *m_back;
    QPushButton *m_forward;
};

} // namespace runboard
