#pragma once

#include "models/session/session.h"
#include "views/window/pages/page.h"
#include <QStackedWidget>

namespace runboard {

/// Keeps the pages: makes each when it is first needed, and remembers how the user arranged it.
class PageStack : public QStackedWidget
{
    Q_OBJECT

public:
    explicit PageStack(Session &session);

    Page &page(Tab tab);
    /// Brings a page to the front.
    void showPage(Tab tab, const std::vector<ScopePtr> &scopes);
    /// So that the arrow keys work at once.
    void focusFirstList();

    QVariantMap viewState() const;
    void restoreViewState(const QVariantMap &state);

signals:
    void pageCreated(runboard::Page *page);

private:
    Page *createPage(Tab tab);

    Session &m_session;
    std::map<Tab, Page *> m_pages;
    /// The page on show had no list yet when it was to get the focus.
    bool m_wantsFocus = false;
    /// By page name, for those that do not exist at present.
    QVariantMap m_viewState;
};

} // namespace runboard
