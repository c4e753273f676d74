#include "views/window/dialogs/checklistdialog.h"

#include "models/items/roles.h"
#include "views/widgets/controls/controls.h"
#include "views/widgets/controls/labels.h"
#include "views/widgets/controls/layouts.h"
#include <QListWidgetItem>

namespace runboard {

ChecklistDialog::ChecklistDialog(const QString &heading, const QString &explanation, const std::vector<Entry> &entries,
                                 QWidget *parent)
    : QDialog(parent)
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(printable(heading));
    m_list->setAccessibleName(Tr::tr("Choices"));
    m_list->setSpacing(3);
    for (const Entry &entry : entries) {
        auto *item = new QListWidgetItem(printable(entry.text), m_list);
        item->setData(Qt::UserRole, entry.id);
        item->setToolTip(plainToolTip(entry.toolTip));
        item->setCheckState(entry.isTicked ? Qt::Checked : Qt::Unchecked);
    }
    QPushButton *all = linkButton(Tr::tr("All"));
    QPushButton *none = linkButton(Tr::tr("None"));
    auto *buttons = okAndCancel(this);
    setLayout(column({(new Label(heading, Tone::Plain, Label::Fit::Elide))->strong(1.2),
                      new Label(explanation, Tone::Quiet, Label::Fit::Wrap), m_list, row({all, none, {buttons, 1}})},
                     10));
    layout()->setContentsMargins(20, 18, 20, 18);
    resize(fontMetrics().averageCharWidth() * 62, fontMetrics().height() * 26);

    for (const auto &[button, state] : {std::pair(all, Qt::Checked), std::pair(none, Qt::Unchecked)}) {
        connect(button, &QPushButton::clicked, this, [this, wanted = state] {
            for (int index = 0; index < m_list->count(); ++index)
                m_list->item(index)->setCheckState(wanted);
        });
    }
    const auto validate = [this, buttons] {
        buttons->button(QDialogButtonBox::Ok)->setEnabled(!tickedIds().isEmpty());
    };
    connect(m_list, &QListWidget::itemChanged, this, validate);
    validate();
}

QStringList ChecklistDialog::tickedIds() const
{
    QStringList ids;
    for (int index = 0; index < m_list->count(); ++index) {
        if (m_list->item(index)->checkState() == Qt::Checked)
            ids.append(m_list->item(index)->data(Qt::UserRole).toString());
    }
    return ids;
}

} // namespace runboard
