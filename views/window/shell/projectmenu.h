#pragma once

#include "models/session/session.h"

#include <QMenu>

namespace runboard {

/// What can be done with the current project.
class ProjectMenu : public QMenu
{
    Q_OBJECT

public:
    ProjectMenu(Session &session, QWidget *window);

    void chooseCoverageSources();

signals:
    void tokenRequested();

private:
    void addDownloadsMenu();
    void chooseWorkflows();
    void chooseBranches();
    void remove();

    Session &m_session;
};

} // namespace runboard
