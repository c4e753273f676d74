#pragma once

#include "views/dialogs/addprojectform.h"

#include <QDialog>

namespace runboard {

/// The form in a window of its own. It deletes itself when closed.
class AddProjectDialog : public QDialog
{
public:
    AddProjectDialog(Workspace &workspace, const QString &title, QWidget *parent);

    AddProjectForm &form() const { return *m_form; }

private:
    AddProjectForm *m_form;
};

} // namespace runboard
