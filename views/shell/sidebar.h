#pragma once

#include "models/items/pagelistmodel.h"
#include "models/items/projectlistmodel.h"
#include "models/workspace/workspace.h"
#include "views/pages/pagekey.h"
#include "views/widgets/card.h"
#include "views/widgets/itemtree.h"

namespace runboard {

/// The projects with their state, and the pages.
class Sidebar : public Bar
{
    Q_OBJECT

public:
    explicit Sidebar(Workspace &workspace);

    void setPage(PageKey page);

signals:
    void pageChosen(runboard::PageKey page);
    void addRequested();
    void noticesRequested();
    void settingsRequested();
    void projectMenuRequested(QPoint position);

private:
    void showProjects();
    void showPages();

    Workspace &m_workspace;
    ProjectListModel m_projects;
    PageListModel m_pages;
    ItemTree *m_projectList;
    ItemTree *m_pageList;
};

} // namespace runboard
