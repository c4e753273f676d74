#pragma once

#include "models/session/accounts.h"
#include "models/session/projecteditor.h"
#include "views/widgets/controls/labels.h"
#include <QComboBox>
#include <QDialog>
#include <QDoubleSpinBox>
#include <QLineEdit>
#include <QSpinBox>
#include <QWidget>

namespace runboard {

/// Which artifacts are read for coverage, and whether Codecov is asked.
class CoverageSourcesDialog : public QDialog
{
public:
    CoverageSourcesDialog(Accounts &accounts, ProjectEditor &editor, const Project &project, QWidget *parent);

    void accept() override;

private:
    Accounts &m_accounts;
    ProjectEditor &m_editor;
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
