#pragma once

#include "views/widgets/controls/placeholder.h"
#include "views/window/pages/errordetailpane.h"
#include "views/window/pages/page.h"

#include <QLineEdit>
#include <QStackedWidget>

namespace runboard {

/// Why the jobs in view failed, a row a cause, and a search through all history.
class ErrorsPage : public Page
{
    Q_OBJECT

public:
    ErrorsPage(Queries &queries, ProjectEditor &editor);

    QWidget *tools() const override { return m_search; }
    bool showsWithoutRuns(const Scope &scope) const override { return scope.state.storedRuns > 0; }
    const ErrorDetailPane &detail() const { return *m_detail; }
    /// `search` finds it.
    void chooseError(const QString &key, const QString &search);

private:
    void reload() override;
    void leaveProject() override;
    void showList(ErrorList list, const ErrorChoice &choice);
    void showChosen();

    ErrorList m_errors;
    ErrorChoice m_choice;
    size_t m_most = 0;
    QString m_awaited;

    HandOnMenu *m_handOn;
    QLineEdit *m_search;
    SummaryLabel *m_summary = new SummaryLabel;
    CellView *m_list;
    ErrorDetailPane *m_detail;
    QStackedWidget *m_stack = new QStackedWidget;
    Placeholder *m_placeholder = new Placeholder;
};

} // namespace runboard
