#include "views/window/dialogs/addprojectdialog.h"

#include "models/domain/text.h"
#include "views/widgets/layouts.h"

namespace runboard {

AddProjectDialog::AddProjectDialog(Accounts &accounts, ProjectEditor &editor, const QString &title, QWidget *parent)
    : QDialog(parent)
    , m_form(new AddProjectForm(accounts, editor))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(title);
    QPushButton *cancel = linkButton(Tr::tr("Cancel"));
    setLayout(column({row({(new Label(title))->strong(1.2), stretch, cancel}), m_form, stretch}, cardGap));
    layout()->setContentsMargins(20, 18, 20, 18);
    resize(fontMetrics().averageCharWidth() * 88, fontMetrics().height() * 16);
    m_form->setFocus();

    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(m_form, &AddProjectForm::added, this, &QDialog::accept);
}

} // namespace runboard
