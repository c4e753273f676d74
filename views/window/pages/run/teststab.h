#pragma once

#include "models/domain/base/request.h"
#include "models/index/queries.h"
#include "models/session/servicerequests.h"
#include "views/widgets/controls/placeholder.h"
#include "views/widgets/lists/tableview.h"
#include <QPlainTextEdit>
#include <QShowEvent>
#include <QStackedLayout>

namespace runboard {

/// The tests that failed in a run, from the store. Reports that the sync has left are fetched once the tab is on show.
class TestsTab : public QWidget
{
    Q_OBJECT

public:
    TestsTab(Queries &queries, ServiceRequests &requests);

    void setRun(ProjectId project, const ExplainedRunPtr &run);

signals:
    void placeRequested(const runboard::Place &place);

protected:
    void showEvent(QShowEvent *event) override;

private:
    void load();
    void fetch();
    void showResults();

    Queries &m_queries;
    ServiceRequests &m_requests;
    ProjectId m_project{};
    ExplainedRunPtr m_run;
    /// The run's last change when its reports were asked for, and why that failed.
    std::optional<Time> m_fetchedFor;
    QString m_problem;
    Request m_fetching;
    Request m_loading;
    TestResults m_results;
    QStackedLayout *m_stack = new QStackedLayout(this);
    Placeholder *m_placeholder = new Placeholder;
    SummaryLabel *m_summary = new SummaryLabel;
    TableView *m_tree;
    QPlainTextEdit *m_message = new QPlainTextEdit;
};

} // namespace runboard
