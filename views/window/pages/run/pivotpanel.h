#pragma once

#include "models/analysis/heatmaps/pivot.h"
#include "models/analysis/overview/scope.h"
#include "models/session/projecteditor.h"
#include "views/widgets/charts/heatmapview.h"
#include "views/widgets/controls/controls.h"

namespace runboard {

/// One attempt of a run as a heatmap, with a choice of matrix and of axes.
class PivotPanel : public QWidget
{
    Q_OBJECT

public:
    explicit PivotPanel(ProjectEditor &editor);

    /// The choosers, for the owner to place beside its own title.
    QWidget *tools() const { return m_tools; }
    /// `scope` is null only if `run` is.
    void setRun(const ExplainedRunPtr &run, int attempt, const ScopePtr &scope, const PassCounts &history);
    HeatmapView &view() const { return *m_view; }
    /// Brings up the matrix that has this job, and selects it.
    void showJob(std::optional<JobId> job);
    /// The job that most needs a look in the matrix on show.
    const Execution *worstJob() const;
    /// Null without jobs.
    const JobSet *currentSet() const;

signals:
    /// With the worst job of the matrix that the user has picked.
    void setChosen(const runboard::Link &link);

protected:
    void resizeEvent(QResizeEvent *event) override;

private:
    QString keyOf(const JobSet &set) const;
    Arrangement wantedFor(const JobSet &set);
    int listWidth() const;
    bool isNarrow() const { return width() < fontMetrics().height() * 44; }
    void rebuild();
    void editAxes();
    void fillAxisMenu(QPushButton &button, QStringList Arrangement::*side, const QString &caption);
    void toggleAxis(QStringList Arrangement::*side, const QString &axis);

    ProjectEditor &m_editor;
    ExplainedRunPtr m_run;
    ScopePtr m_scope;
    PassCounts m_history;
    std::vector<JobSet> m_sets;
    /// Empty until one is picked; the worst is shown then.
    QString m_chosenSet;
    Arrangement m_arrangement;
    /// The user's latest, with its key, until the store has it.
    std::optional<std::pair<QString, Arrangement>> m_unsaved;
    int m_listWidth = 0;
    bool m_wasNarrow = false;

    HeatmapView *m_view;
    Chooser *m_setChooser;
    QPushButton *m_rows = linkButton({});
    QPushButton *m_columns = linkButton({});
    QWidget *m_tools = nullptr;
};

} // namespace runboard
