#pragma once

#include "models/index/queries.h"
#include "models/items/findingmodel.h"
#include "models/items/workflowstripmodel.h"
#include "models/session/projecteditor.h"
#include "views/widgets/charts/figurecard.h"
#include "views/widgets/controls/foldbar.h"
#include "views/window/pages/codehostcards.h"
#include "views/window/pages/page.h"

#include "views/window/pages/handonmenu.h"
#include <QPushButton>

namespace runboard {

/// The state in a sentence, ranked findings, each workflow's recent runs and headline figures, for one project or all.
class OverviewPage : public Page
{
    Q_OBJECT

public:
    OverviewPage(Queries &queries, ProjectEditor &editor);

    bool showsWithoutRuns(const Scope &scope) const override { return scope.codeHost.hasAnything; }

signals:
    void findingOpened(runboard::ProjectId project, const runboard::Finding &finding);

    void pullRequested(qint64 number);

protected:
    void showEvent(QShowEvent *event) override;
    void hideEvent(QHideEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;

private:
    void reload() override;
    void showOverview(Overview overview);
    QWidget *buildFindings();
    void showFindings();
    void fold(std::vector<FindingModel::Item> &items);
    void showWorkflows();
    void showAllClear(bool hasNews, int muted);
    void noteAsSeen(const ProjectFindings &project);
    void toggleMute(const QModelIndex &index);
    void chooseFinding(const QModelIndex &index);

    ProjectEditor &m_editor;
    HandOnMenu *m_handOn;
    std::vector<ProjectFindings> m_projects;
    /// What had been seen of each project when this look at it began.
    std::map<ProjectId, Preferences> m_before;

    std::vector<WorkflowStrip> m_workflows;

    FindingModel m_findingModel;
    WorkflowStripModel m_stripModel;

    Card *m_banner = new Card;
    SummaryLabel *m_state = new SummaryLabel;
    FoldBar *m_findingFolds = new FoldBar;
    FoldBar *m_workflowFold = new FoldBar;
    FigureCard *m_passRate;
    FigureCard *m_runTime;
    FigureCard *m_timeLost;
    FigureCard *m_queueTime;
    FigureCard *m_coverage;
    CodeHostCards *m_codeHostCards = new CodeHostCards;
    /// What only runs can fill.
    QList<QWidget *> m_ofRuns;
    Label *m_news = new Label({}, Tone::Quiet, Label::Fit::Elide);
    QPushButton *m_showMuted = nullptr;
    Badge *m_clearBadge = new Badge;
    SummaryLabel *m_clearText = new SummaryLabel;
    SummaryLabel *m_missedRuns = new SummaryLabel;
    QWidget *m_allClear = nullptr;
    ItemTree *m_findings = nullptr;
};

} // namespace runboard
