#pragma once

#include "models/session/session.h"
#include "views/window/pages/run/runpage.h"
#include "views/window/shell/history.h"
#include <utility>

namespace runboard {

/// Knows which tab or run the user is at, and goes where a link, a notification or a step back leads.
class Navigator : public QObject
{
    Q_OBJECT

public:
    Navigator(Session &session, RunPage &runPage, QObject *parent);

    /// With a run open, the tab that it was opened from.
    Tab tab() const { return m_tab; }
    bool isRunOpen() const { return m_runOpenIn.has_value(); }
    /// What the page is still to choose, which it can once it has its scopes.
    std::optional<Place> takeChoice() { return std::exchange(m_choice, std::nullopt); }

    void goTo(const Place &place);
    /// The same from outside the page, where a filter that was left on could hide what is meant.
    void jumpTo(const Place &place);
    /// To the tab that was last used of the page with this one.
    void turnToPageOf(Tab tab);
    /// Pull requests opens on Mine if so.
    void setHasOwnChanges(bool has) { m_hasOwnChanges = has; }
    void closeRun() { goTo({.tab = m_tab}); }
    /// Back is -1, and forward 1.
    void stepInHistory(int step);
    void noteVisit();
    void leaveRunOfOtherProject();

signals:
    /// The window must show the new place before this returns.
    void moved();
    void historyChanged(bool canGoBack, bool canGoForward);

private:
    Session &m_session;
    RunPage &m_runPage;
    bool m_hasOwnChanges = false;
    Tab m_tab = Tab::Overview;
    /// By the title of its page.
    QHash<QString, Tab> m_lastTabs;
    std::optional<Place> m_choice;
    /// The project whose run is open, if one is.
    std::optional<ProjectId> m_runOpenIn;
    Link m_openRun;
    History m_history;
};

} // namespace runboard
