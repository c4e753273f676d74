#pragma once

#include "models/items/annotationmodel.h"
#include "models/items/artifactmodel.h"
#include "models/workspace/runwatcher.h"
#include "views/widgets/jobpanel.h"
#include "views/widgets/pivotpanel.h"
#include "views/widgets/placeholder.h"
#include "views/widgets/tabs.h"
#include "views/widgets/timelineview.h"

#include <QStackedLayout>

namespace runboard {

/// One run: what happened, what its jobs said, and how they went.
class RunPage : public QWidget
{
public:
    explicit RunPage(Workspace &workspace);

    void open(const Link &link);
    void close();

private:
    QWidget *buildHeader();
    QWidget *buildAnnotations();
    QWidget *buildTabs();

    void refresh();
    void showHeader(const ExplainedRun &run);
    void showAnnotations(const RunPtr &run);
    void showArtifacts(const ExplainedRun &run);
    void selectJob(std::optional<JobId> job);
    int attempt() const;

    Workspace &m_workspace;
    RunWatcher m_watcher;
    /// Absent for the latest.
    std::optional<int> m_attempt;
    std::optional<JobId> m_job;
    /// The job that a link asked for, until its run has loaded.
    std::optional<JobId> m_awaitedJob;

    AnnotationModel m_annotationModel;
    TimelineModel m_timelineModel;
    ArtifactModel m_artifactModel;

    QStackedLayout *m_stack = new QStackedLayout(this);
    Placeholder *m_placeholder = new Placeholder;
    Badge *m_badge = new Badge;
    Label *m_title = (new Label({}, Tone::Plain, Label::Fit::Elide))->strong(1.2);
    Label *m_facts = new Label({}, Tone::Quiet, Label::Fit::Wrap);
    SummaryLabel *m_summary = new SummaryLabel;
    Chooser *m_attempts = nullptr;
    QPushButton *m_browser = nullptr;
    Label *m_annotationNote = new Label({}, Tone::Quiet, Label::Fit::Elide);
    ItemTree *m_annotations = nullptr;
    Tabs *m_tabs = new Tabs;
    TimelineView *m_timeline = new TimelineView(&m_timelineModel);
    PivotPanel *m_pivot = new PivotPanel;
    ItemTree *m_artifacts = nullptr;
    JobPanel *m_jobPanel = new JobPanel(JobPanel::Place::RunPage);
};

} // namespace runboard
