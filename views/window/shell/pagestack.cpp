#include "views/window/shell/pagestack.h"

#include "views/window/pages/coveragepage.h"
#include "views/window/pages/errorspage.h"
#include "views/window/pages/grouppages.h"
#include "views/window/pages/matrixpage.h"
#include "views/window/pages/overviewpage.h"
#include "views/window/pages/pullspage.h"
#include "views/window/pages/readinesspage.h"
#include "views/window/pages/runspage.h"
#include "views/window/pages/trendspage.h"

#include "views/window/pages/costpage.h"
#include "views/window/pages/deprecationspage.h"
#include "views/window/pages/testspage.h"
#include <QAbstractItemView>

namespace runboard {

PageStack::PageStack(Session &session)
    : m_session(session)
{
    const auto stopLoading = [this](const QWidget *except) {
        for (const auto &[key, each] : m_pages) {
            if (each != except)
                each->stopLoading();
        }
    };
    connect(&session, &Session::selectionChanged, this, [stopLoading] { stopLoading(nullptr); });
    connect(this, &QStackedWidget::currentChanged, this, [this, stopLoading] { stopLoading(currentWidget()); });
}

Page &PageStack::page(PageKey key)
{
    Page *&known = m_pages[key];
    if (known)
        return *known;
    known = createPage(key);
    known->restoreViewState(m_viewState.value(pageNames().at(int(key))).toMap());
    addWidget(known);
    connect(known, &Page::loaded, this, [this] {
        if (std::exchange(m_wantsFocus, false))
            focusFirstList();
    });
    emit pageCreated(known);
    return *known;
}

Page *PageStack::createPage(PageKey key)
{
    Queries &queries = m_session.queries();
    ServiceRequests &requests = m_session.requests();
    switch (key) {
    case PageKey::Overview:
        return new OverviewPage(queries, m_session.editor());
    case PageKey::Coverage:
        return new CoveragePage(queries, requests);
    case PageKey::Pulls:
        return new PullsPage(queries, requests, m_session.accounts());
    case PageKey::Readiness:
        return new ReadinessPage(queries);
    case PageKey::Runs:
        return new RunsPage(queries);
    case PageKey::Matrix:
        return new MatrixPage(queries, requests, m_session.editor());
    case PageKey::Errors:
        return new ErrorsPage(queries, m_session.editor());
    case PageKey::Tests:
        return new TestsPage(queries, m_session.editor());
    case PageKey::Trends:
        return new TrendsPage(queries);
    case PageKey::Cost:
        return new CostPage(queries, m_session.editor());
    case PageKey::Annotations:
        return new AnnotationsPage(queries);
    case PageKey::Cancellations:
        return new CancellationsPage(queries);
    case PageKey::Deprecations:
        break;
    }
    return new DeprecationsPage(queries, requests);
}

void PageStack::showPage(PageKey key, const std::vector<ScopePtr> &scopes)
{
    Page &shown = page(key);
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
    for (const auto &[key, page] : m_pages)
        state.insert(pageNames().at(int(key)), page->viewState());
    return state;
}

void PageStack::restoreViewState(const QVariantMap &state)
{
    m_viewState = state;
    for (const auto &[key, page] : m_pages)
        page->restoreViewState(state.value(pageNames().at(int(key))).toMap());
}

} // namespace runboard
