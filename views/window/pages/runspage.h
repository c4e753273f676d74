#pragma once

#include "models/items/runlistmodel.h"
#include "views/widgets/controls/labels.h"
#include "views/widgets/lists/itemtree.h"
#include "views/window/pages/page.h"

namespace runboard {

class RunsPage : public Page
{
public:
    explicit RunsPage(Queries &queries);

    QWidget *tools() const override { return m_search; }
    void setCriteria(const RunCriteria &criteria);
    QVariantMap viewState() const override;
    void restoreViewState(const QVariantMap &state) override;

protected:
    void changeEvent(QEvent *event) override;

private:
    void reload() override;
    void leaveProject() override { setCriteria({}); }
    void showRuns(RunList list);
    void applyControls();
    void updateControls();

    RunCriteria m_criteria;
    size_t m_most = 0;
    int m_matching = 0;
    std::map<Outcome, int> m_counts;
    RunListModel m_model;

    QLineEdit *m_search;
    std::map<Outcome, QPushButton *> m_outcomes;
    QPushButton *m_day = new QPushButton;
    Label *m_count = new Label({}, Tone::Quiet, Label::Fit::Elide);
    ItemTree *m_list;
};

} // namespace runboard
