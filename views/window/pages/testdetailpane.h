#pragma once

#include "models/domain/base/request.h"
#include "models/index/queries.h"
#include "views/widgets/controls/labels.h"
#include "views/widgets/lists/cellview.h"
#include "views/window/pages/handonmenu.h"

namespace runboard {

/// One test: its results by configuration and run, its durations, its errors and its failing jobs.
class TestDetailPane : public QWidget
{
    Q_OBJECT

public:
    TestDetailPane(Queries &queries, HandOnMenu &handOn);

    void showTest(const ScopePtr &scope, const QString &name);

signals:
    void runRequested(runboard::ProjectId project, const runboard::Link &link);

protected:
    void resizeEvent(QResizeEvent *event) override;

private:
    void showDetail(const TestDetail &detail);
    void fitColumns();

    Queries &m_queries;
    HandOnMenu &m_handOn;
    ScopePtr m_scope;
    Request m_loading;
    bool m_hasDurations = false;
    Label *m_title = (new Label({}, Tone::Plain, Label::Fit::Elide))->strong();
    Label *m_facts = new Label({}, Tone::Quiet, Label::Fit::Wrap);
    CellView *m_rows;
    std::array<Label *, 2> m_causes{new Label({}, Tone::Bad, Label::Fit::Wrap),
                                    new Label({}, Tone::Bad, Label::Fit::Elide)};
    CellView *m_failures;
    QWidget *m_failureCard;
};

} // namespace runboard
