#pragma once

#include "models/workspace/workspace.h"
#include "views/widgets/labels.h"

#include <QComboBox>
#include <QDialog>
#include <QDoubleSpinBox>
#include <QLineEdit>

namespace runboard {

/// Which artifacts are read for coverage, and whether Codecov is asked.
class CoverageSourcesDialog : public QDialog
{
public:
    CoverageSourcesDialog(Workspace &workspace, const Project &project, QWidget *parent);

    void accept() override;

private:
    Workspace &m_workspace;
    ProjectId m_project;
    QLineEdit *m_names;
    QSpinBox *m_size = new QSpinBox;
    QDoubleSpinBox *m_drop = new QDoubleSpinBox;
    QComboBox *m_codecov = new QComboBox;
    QLineEdit *m_server;
    QLineEdit *m_token;
    Label *m_error = new Label({}, Tone::Bad, Label::Fit::Wrap);
};

} // namespace runboard
