#pragma once

#include "views/dialogs/addprojectform.h"

namespace runboard {

/// The first start: one address field, and the sample.
class WelcomePage : public QWidget
{
    Q_OBJECT

public:
    explicit WelcomePage(Workspace &workspace);

    AddProjectForm &form() const { return *m_form; }

signals:
    void sampleRequested();

private:
    AddProjectForm *m_form;
};

} // namespace runboard
