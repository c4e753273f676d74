#pragma once

#include "views/window/pages/listpage.h"

namespace runboard {

/// The list of runs, which its query narrows by outcome and by day, and sorts.
class RunsPage : public ListPage
{
public:
    explicit RunsPage(Session &session);

    void goTo(const Place &place) override;
    QVariantMap viewState() const override;
    void restoreViewState(const QVariantMap &state) override;

protected:
    void changeEvent(QEvent *event) override;

private:
    RunCriteria criteria() const override;
    void showAnswer(Answer answer) override;
    void leaveProject() override;
    void setCriteria(const RunCriteria &criteria);
    void updateControls();

    std::optional<TimeRange> m_created;
    std::map<Outcome, int> m_counts;
    std::map<Outcome, QPushButton *> m_outcomes;
    QPushButton *m_day = new QPushButton;
};

} // namespace runboard
