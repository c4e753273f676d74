#pragma once

#include "models/domain/pagekey.h"
#include "models/items/pagelistmodel.h"
#include "models/items/projectlistmodel.h"
#include "models/session/session.h"
#include "views/widgets/controls/card.h"
#include "views/widgets/lists/itemtree.h"
#include <QPushButton>

namespace runboard {

/// The projects with their state, and the pages.
class Sidebar : public Bar
{
    Q_OBJECT

public:
    explicit Sidebar(Session &session);

    void setPage(PageKey page);
    void setHistory(bool canGoBack, bool canGoForward);
    /// With the workflow and the branch that it was left with.
    void chooseProject(ProjectId id);
    void chooseAllProjects();

    QSize sizeHint() const override;

signals:
    void pageChosen(runboard::PageKey page);
    void addRequested();

    void projectMenuRequested(QPoint position);

    void jumpRequested();
    /// Back is -1, and forward 1.
    void stepRequested(int step);

private:
    void noteFilters();
    void showProjects();
    void countGroups();
    void showPages(const GroupCounts &groups);

    Session &m_session;
    /// The workflow and branch that each project was left with.
    std::map<ProjectId, std::pair<QString, QString>> m_filters;
    Request m_counting;
    ProjectListModel m_projects;
    PageListModel m_pages;
    ItemTree *m_projectList;
    ItemTree *m_pageList;
    QPushButton *m_back;
    QPushButton *m_forward;
};

} // namespace runboard
