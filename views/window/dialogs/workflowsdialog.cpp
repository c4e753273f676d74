#include "views/window/dialogs/workflowsdialog.h"

#include "models/domain/text.h"
#include "views/widgets/controls.h"
#include "views/widgets/labels.h"
#include "views/widgets/layouts.h"

#include <QListWidget>
#include <QPushButton>

namespace runboard {

WorkflowsDialog::WorkflowsDialog(const Project &project, const std::vector<Workflow> &workflows, QWidget *parent)
    : QDialog(parent)
    , m_list(new QListWidget)
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(Tr::tr("Choose workflows"));
    m_list->setAccessibleName(Tr::tr("Workflows"));
    m_list->setSpacing(3);
    for (const Workflow &workflow : workflows) {
        auto *item = new QListWidgetItem(
            printable(workflow.active ? workflow.name : Tr::tr("%1 (disabled or deleted)").arg(workflow.name)), m_list);
        item->setData(Qt::UserRole, workflow.id);
        item->setToolTip(plainToolTip(workflow.path));
        item->setCheckState(project.follows(workflow.id) ? Qt::Checked : Qt::Unchecked);
    }

    auto *buttons = okAndCancel(this);
    auto *explanation =
        new Label(Tr::tr("Only these are shown and have their jobs fetched. What is stored of the others stays."),
                  Tone::Quiet, Label::Fit::Wrap);
    setLayout(
        column({(new Label(Tr::tr("Workflows of %1").arg(project.name), Tone::Plain, Label::Fit::Elide))->strong(1.2),
                explanation, m_list, buttons},
               10));
    layout()->setContentsMargins(20, 18, 20, 18);
    resize(fontMetrics().averageCharWidth() * 62, fontMetrics().height() * 26);

    connect(m_list, &QListWidget::itemChanged, this,
            [this, buttons] { buttons->button(QDialogButtonBox::Ok)->setEnabled(!tickedIds().isEmpty()); });
}

QStringList WorkflowsDialog::chosenIds() const
{
    const QStringList ticked = tickedIds();
    return ticked.size() == m_list->count() ? QStringList() : ticked;
}

QStringList WorkflowsDialog::tickedIds() const
{
    QStringList ids;
    for (int index = 0; index < m_list->count(); ++index) {
        if (m_list->item(index)->checkState() == Qt::Checked)
            ids.append(m_list->item(index)->data(Qt::UserRole).toString());
    }
    return ids;
}

} // namespace runboard
