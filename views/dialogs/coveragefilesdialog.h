#pragma once

#include "models/workspace/coveragefiles.h"
#include "models/workspace/worker.h"
#include "views/widgets/coverageview.h"

#include <QDialog>

namespace runboard {

/// Compares reports on disk. They belong to no project, so they have a window of their own.
class CoverageFilesDialog : public QDialog
{
public:
    CoverageFilesDialog(Worker &worker, const QStringList &paths, QWidget *parent);

    /// Asks for files, and opens one of these on them.
    static void choose(Worker &worker, QWidget *parent);

private:
    void load(const std::function<CoverageFiles()> &assign);

    Worker &m_worker;
    CoverageFiles m_files;
    LatestOnly m_latest;
    Label *m_names = new Label({}, Tone::Quiet, Label::Fit::Elide);
    QPushButton *m_swap;
    CoverageView *m_view = new CoverageView;
    Placeholder *m_placeholder = new Placeholder;
    QStackedWidget *m_stack = new QStackedWidget;
};

} // namespace runboard
