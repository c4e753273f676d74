#pragma once

#include "models/analysis/findings/projectstate.h"
#include "views/widgets/controls/labels.h"
#include "views/widgets/lists/tableview.h"
#include <QWidget>

namespace runboard {

/// Stands in for a page that shows one project, while all are selected.
class ProjectQuestion : public QWidget
{
    Q_OBJECT

public:
    ProjectQuestion();

    void ask(const QString &pageTitle, const std::vector<ProjectState> &projects, Time now);

signals:
    void answered(runboard::ProjectId project);

private:
    SummaryLabel *m_question = new SummaryLabel;
    TableView *m_list;
};

} // namespace runboard
