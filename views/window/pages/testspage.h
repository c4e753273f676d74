#pragma once

#include "models/items/testtables.h"
#include "views/widgets/controls/controls.h"
#include "views/widgets/controls/placeholder.h"
#include "views/window/pages/page.h"
#include "views/window/pages/testdetailpane.h"

#include <QLineEdit>
#include <QStackedWidget>

namespace runboard {

/// The tests that failed in the runs in view, or the slowest, and the history of the chosen one.
class TestsPage : public Page
{
    Q_OBJECT

public:
    TestsPage(Queries &queries, ProjectEditor &editor);

    QWidget *tools() const override { return m_tools; }
    const TestDetailPane &detail() const { return *m_detail; }
    void chooseTest(const QString &name);

protected:
    void resizeEvent(QResizeEvent *event) override;

private:
    void reload() override;
    void leaveProject() override;
    void showFailing(const TestList &list, const TestChoice &choice);
    void showSlowest(const std::vector<SlowTest> &tests, const TestChoice &choice);
    template <typename Test>
    void showTests(CellView *view, const CellTable::Entries &entries, const std::vector<Test> &tests,
                   const Summary &words, Outcome ifNone);
    void showChosen();
    tables::ProjectNames projectNames() const;

    /// By the key of its row.
    QHash<QString, std::pair<ProjectId, QString>> m_listed;
    size_t m_most = 0;
    bool m_isNewSearch = false;
    HandOnMenu *m_handOn;
    Chooser *m_kind;
    QLineEdit *m_search;
    QWidget *m_tools;
    SummaryLabel *m_summary = new SummaryLabel;
    CellView *m_failing;
    CellView *m_slowest;
    TestDetailPane *m_detail;
    QStackedWidget *m_stack = new QStackedWidget;
    Placeholder *m_placeholder = new Placeholder;
};

} // namespace runboard
