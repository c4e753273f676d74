#pragma once

#include "models/session/session.h"
#include <QMenu>
#include <QWidget>

namespace runboard {

/// What can be done with the current project.
class ProjectMenu : public QMenu
{
    Q_OBJECT

public:
    ProjectMenu(Session &session, QWidget *window);

signals:
    void tokenRequested();

private:
    void addDownloadsMenu();
    void chooseWorkflows();
    void chooseBranches();
    void chooseCoverageSources();
    void remove();

    Session &m_session;
};

} // namespace runboard
