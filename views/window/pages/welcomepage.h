#pragma once

#include "views/window/dialogs/addprojectform.h"

namespace runboard {

/// The first start: one address field, and the sample.
class WelcomePage : public QWidget
{
    Q_OBJECT

public:
    WelcomePage(Accounts &accounts, ProjectEditor &editor);

    AddProjectForm &form() const { return *m_form; }

signals:
    void sampleRequested();
    void importRequested();

private:
    AddProjectForm *m_form;
};

} // namespace runboard
