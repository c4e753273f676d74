#pragma once

#include "models/domain/request.h"
#include "models/items/testmodel.h"
#include "models/session/errands.h"
#include "views/widgets/itemtree.h"
#include "views/widgets/placeholder.h"

#include <QPlainTextEdit>
#include <QStackedLayout>

namespace runboard {

/// The tests that failed, from the JUnit reports among a run's artifacts. Nothing is fetched until the tab is on show.
class TestsTab : public QWidget
{
    Q_OBJECT

public:
    explicit TestsTab(Errands &errands);

    /// `whyNoArtifacts` is said while the run's artifacts are not known.
    void setRun(ProjectId project, const ExplainedRunPtr &run, const QString &whyNoArtifacts);

signals:
    void linkActivated(const runboard::Link &link);

protected:
    void showEvent(QShowEvent *event) override;

private:
    void load();
    void showResults(const Result<TestResults> &results);

    Errands &m_errands;
    ProjectId m_project{};
    ExplainedRunPtr m_run;
    QString m_whyNoArtifacts;
    /// The run, and how many artifacts it had, when they were read.
    std::optional<std::pair<RunId, size_t>> m_loaded;
    Request m_reading;
    TestModel m_model;

    QStackedLayout *m_stack = new QStackedLayout(this);
    Placeholder *m_placeholder = new Placeholder;
    SummaryLabel *m_summary = new SummaryLabel;
    ItemTree *m_tree;
    QPlainTextEdit *m_message = new QPlainTextEdit;
};

} // namespace runboard
