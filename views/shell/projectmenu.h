#pragma once

#include "models/workspace/workspace.h"

#include <QMenu>

namespace runboard {

/// What can be done with the current project.
class ProjectMenu : public QMenu
{
    Q_OBJECT

public:
    ProjectMenu(Workspace &workspace, QWidget *window);

    void chooseCoverageSources();

signals:
    void tokenRequested();

private:
    void chooseWorkflows();
    void chooseBranches();
    void remove();

    Workspace &m_workspace;
};

} // namespace runboard
