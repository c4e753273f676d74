#pragma once

#include "models/items/findingmodel.h"
#include "views/widgets/controls/card.h"
#include "views/widgets/controls/labels.h"
#include "views/widgets/lists/cellview.h"
#include "views/window/pages/page.h"

#include <QLineEdit>

namespace runboard {

/// Every workflow's result for one commit: the latest of the branch or tag in the top bar, or one that is typed.
class ReadinessPage : public Page
{
public:
    explicit ReadinessPage(Queries &queries);

    bool showsWithoutRuns(const Scope &scope) const override { return scope.state.storedRuns > 0; }
    QWidget *tools() const override { return m_commit; }

private:
    void reload() override;
    void leaveProject() override { m_commit->clear(); }
    void showReadiness(const Result<Readiness> &answer);

    FindingModel m_breakageModel;
    QLineEdit *m_commit;
    Card *m_banner = new Card;
    SummaryLabel *m_summary = new SummaryLabel;
    CellView *m_results;
    ItemTree *m_breakages;
    Card *m_blockers;
};

} // namespace runboard
