#pragma once

#include "models/domain/base/request.h"
#include "models/formats/coverage/coveragefiles.h"
#include "views/widgets/panels/coverageview.h"
#include <QDialog>

namespace runboard {

/// Compares reports on disk. They belong to no project, so they have a window of their own.
class CoverageFilesDialog : public QDialog
{
public:
    CoverageFilesDialog(const QStringList &paths, QWidget *parent);

    /// Asks for files, and opens one of these on them.
    static void choose(QWidget *parent);

private:
    void load(const std::function<CoverageFiles()> &assign);

    CoverageFiles m_files;
    Request m_reading;
    Label *m_names = new Label({}, Tone::Quiet, Label::Fit::Elide);
    QPushButton *m_swap;
    CoverageView *m_view = new CoverageView;
    Placeholder *m_placeholder = new Placeholder;
    QStackedWidget *m_stack = new QStackedWidget;
};

} // namespace runboard
