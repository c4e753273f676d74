#pragma once

#include "models/items/projectlistmodel.h"
#include "views/widgets/controls/labels.h"
#include "views/widgets/lists/itemtree.h"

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
    ProjectListModel m_projects;
    SummaryLabel *m_question = new SummaryLabel;
    ItemTree *m_list;
};

} // namespace runboard
