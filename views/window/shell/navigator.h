#pragma once

#include "models/session/session.h"
#include "views/window/shell/history.h"

#include <QObject>

namespace runboard {

class Page;
class PageStack;
class RunPage;

/// Knows which page or run the user is at, and where a link, a finding, a notice or a step back leads.
class Navigator : public QObject
{
    Q_OBJECT

public:
    Navigator(Session &session, PageStack &pages, RunPage &runPage, QObject *parent);

    /// With a run open, the page that it was opened from.
    PageKey page() const { return m_page; }
    bool isRunOpen() const { return m_runOpenIn.has_value(); }

    void showPage(PageKey page);
    void closeRun() { showPage(m_page); }
    void openRun(const Link &link);
    void openPull(qint64 number);
    /// For a notice about one project.
    void openNotice(const Notice &notice);
    void jumpTo(const Destination &destination);
    /// Back is -1, and forward 1.
    void stepInHistory(int step);

    void notePlace();
    void leaveRunOfOtherProject();

signals:
    /// The window must show the new place before this returns.
    void moved();
    void historyChanged(bool canGoBack, bool canGoForward);

private:
    void followLinksOf(Page *page);
    void openFinding(ProjectId project, const Finding &finding);
    /// Shows a page, and returns it.
    template <typename Kind>
    Kind &turnTo(PageKey key);

    Session &m_session;
    PageStack &m_pages;
    RunPage &m_runPage;
    PageKey m_page = PageKey::Overview;
    /// The project whose run is open, if one is.
    std::optional<ProjectId> m_runOpenIn;
    Link m_openRun;

    History m_history;
};

} // namespace runboard
