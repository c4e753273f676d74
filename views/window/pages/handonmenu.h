#pragma once

#include "models/domain/base/request.h"
#include "models/index/queries.h"
#include "models/session/projecteditor.h"
#include "views/reports/issuedraft.h"

#include "views/widgets/lists/itemtree.h"
#include <QMenu>
#include <QPushButton>

namespace runboard {

/// What can be done to pass a finding, an error or a test to someone else. Nothing is ever posted from here.
class HandOnMenu : public QMenu
{
    Q_OBJECT

public:
    HandOnMenu(Queries &queries, ProjectEditor &editor, QWidget *page);

    void setSubject(const ScopePtr &scope, IssueSubject subject);
    /// Puts its entries into the menu of the list's rows.
    void offerIn(ItemTree &list);
    QPushButton *newButton();

signals:
    void reported(const QString &text);

private:
    QAction *addDraftAction(const QString &text, void (HandOnMenu::*use)(const Scope &, const IssueDraft &));
    const std::optional<KnownAs> &known() const;
    void copy(const Scope &scope, const IssueDraft &draft);
    void openForm(const Scope &scope, const IssueDraft &draft);
    void askToMark(const Scope &scope, const IssueDraft &draft);
    void unmark();

    Queries &m_queries;
    ProjectEditor &m_editor;
    ScopePtr m_scope;
    IssueSubject m_subject;
    Request m_drafting;
    QAction *m_openForm = nullptr;
    QAction *m_unmark = nullptr;
    QAction *m_openIssue = nullptr;
};

} // namespace runboard
