#include "views/window/shell/pagestack.h"

#include "views/window/pages/coveragepage.h"
#include "views/window/pages/matrix/commitspage.h"
#include "views/window/pages/matrix/historypage.h"
#include "views/window/pages/matrix/latestpage.h"
#include "views/window/pages/overviewpage.h"
#include "views/window/pages/runspage.h"
#include <QAbstractItemView>
#include <utility>

namespace runboard {

namespace {

/// In the settings. The job history shares the heatmap's.
const QString &stateNameOf(Tab tab)
{
    return topicOf(tab == Tab::History ? Tab::Matrix : tab).name;
}

} // namespace

PageStack::PageStack(Session &session)
    : m_session(session)
{
    const auto stopLoading = [this](const QWidget *except) {
        for (const auto &[tab, each] : m_pages) {
            if (each != except)
                each->stopLoading();
        }
    };
    connect(&session, &Session::selectionChanged, this, [stopLoading] { stopLoading(nullptr); });
    connect(this, &QStackedWidget::currentChanged, this, [this, stopLoading] { stopLoading(currentWidget()); });
}

Page &PageStack::page(Tab tab)
{
    Page *&known = m_pages[tab];
    if (known)
        return *known;
    known = createPage(tab);
    known->restoreViewState(m_viewState.value(stateNameOf(tab)).toMap());
    addWidget(known);
    connect(known, &Page::loaded, this, [this] {
        if (std::exchange(m_wantsFocus, false))
            focusFirstList();
    });
    emit pageCreated(known);
    return *known;
}

Page *PageStack::createPage(Tab tab)
{
    switch (tab) {
    case Tab::Overview:
        return new OverviewPage(m_session.queries(), m_session.editor());
    case Tab::Matrix:
        return new LatestPage(m_session.queries(), m_session.requests(), m_session.editor());
    case Tab::Commits:
        return new CommitsPage(m_session.queries(), m_session.requests());
    case Tab::History:
        return new HistoryPage(m_session.queries(), m_session.requests());
    case Tab::Runs:
        return new RunsPage(m_session);
    case Tab::Coverage:
        return new CoveragePage(m_session);
    default:
        return new ListPage(m_session, topicOf(tab));
    }
}

void PageStack::showPage(Tab tab, const std::vector<ScopePtr> &scopes)
{
    Page &shown = page(tab);
    shown.setScopes(scopes);
    setCurrentWidget(&shown);
}

void PageStack::focusFirstList()
{
    QWidget *shown = currentWidget();
    m_wantsFocus = !shown->updatesEnabled() || (!qobject_cast<Page *>(shown) && !m_session.scope());
    for (QWidget *each = shown->nextInFocusChain(); each != shown; each = each->nextInFocusChain()) {
        if (qobject_cast<QAbstractItemView *>(each) && shown->isAncestorOf(each) && each->isVisible()
            && (each->focusPolicy() & Qt::TabFocus))
            return each->setFocus(Qt::ShortcutFocusReason);
    }
}

QVariantMap PageStack::viewState() const
{
    QVariantMap state = m_viewState;
    for (const auto &[tab, page] : m_pages) {
        QVariantMap own = state.value(stateNameOf(tab)).toMap();
        own.insert(page->viewState());
        state.insert(stateNameOf(tab), own);
    }
    return state;
}

void PageStack::restoreViewState(const QVariantMap &state)
{
    m_viewState = state;
    for (const auto &[tab, page] : m_pages)
        page->restoreViewState(state.value(stateNameOf(tab)).toMap());
}

} // namespace runboard
