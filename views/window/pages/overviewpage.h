#pragma once

#include "models/session/projecteditor.h"
#include "views/widgets/charts/figurecard.h"
#include "views/widgets/controls/controls.h"
#include "views/widgets/lists/workflowstrips.h"
#include "views/widgets/panels/documentview.h"
#include "views/window/pages/page.h"
#include <QHideEvent>
#include <QShowEvent>

namespace runboard {

/// The state in a sentence, what needs attention, each workflow's recent runs and headline figures, for one project or
/// all. With another branch, a tag or a commit chosen, that one's readiness.
class OverviewPage : public Page
{
public:
    OverviewPage(Queries &queries, ProjectEditor &editor);

    QWidget *tools() const override { return m_tools; }
    /// Its key is a commit.
    void goTo(const Place &place) override;

protected:
    void showEvent(QShowEvent *event) override;
    void hideEvent(QHideEvent *event) override;

private:
    void reload() override;
    void leaveProject() override { m_commit->clear(); }
    QWidget *buildProblems();
    void showOverview(Overview overview);
    void showReadiness(const Result<Readiness> &answer);
    void showProblems();
    void showWorkflows();
    void noteAsSeen();
    const Preferences &lastSeen(const Scope &scope) const;

    ProjectEditor &m_editor;
    std::vector<ProjectFindings> m_projects;
    /// What had been seen of each project when this look at it began.
    std::map<ProjectId, Preferences> m_before;
    std::vector<WorkflowStrip> m_workflows;

    QLineEdit *m_commit = textField(Tr::tr("Is a commit ready?"));
    QWidget *m_tools = boxed(row({m_commit}));
    Card *m_banner = new Card;
    SummaryLabel *m_state = new SummaryLabel;
    DocumentView *m_readiness = new DocumentView;
    QWidget *m_problemCard = nullptr;
    Badge *m_clearBadge = new Badge;
    SummaryLabel *m_clearText = new SummaryLabel;
    QWidget *m_allClear = nullptr;
    TableView *m_problems = new TableView(Tr::tr("Problems"), CellDelegate::Notes::BelowText);
    QPushButton *m_allProblems = linkButton({});
    Label *m_news = new Label({}, Tone::Quiet, Label::Fit::Elide);
    WorkflowStrips *m_strips = new WorkflowStrips;
    QPushButton *m_allWorkflows = linkButton({});
    SummaryLabel *m_missedRuns = new SummaryLabel;
    FigureCard *m_passRate = new FigureCard(Tr::tr("Pass rate"), Tone::Good);
    FigureCard *m_runTime = new FigureCard(Tr::tr("Run time"), Tone::Accent);
    FigureCard *m_timeLost = new FigureCard(Tr::tr("Runner time lost"), Tone::Warning);
    FigureCard *m_queueTime = new FigureCard(Tr::tr("Queue time, median"), Tone::Accent);
    FigureCard *m_coverage = new FigureCard(Tr::tr("Coverage"), Tone::Good);
    DocumentView *m_codeHost = new DocumentView;
    /// What only runs can fill.
    QList<QWidget *> m_ofRuns;
};

} // namespace runboard
