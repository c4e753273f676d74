#pragma once

#include "models/session/accounts.h"
#include "models/session/projecteditor.h"
#include "views/window/dialogs/addprojectform.h"

#include <QDialog>

namespace runboard {

/// The form in a window of its own. It deletes itself when closed.
class AddProjectDialog : public QDialog
{
public:
    AddProjectDialog(Accounts &accounts, ProjectEditor &editor, const QString &title, QWidget *parent);

    AddProjectForm &form() const { return *m_form; }

private:
    AddProjectForm *m_form;
};

} // namespace runboard
