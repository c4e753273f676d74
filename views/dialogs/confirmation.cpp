#include "views/dialogs/confirmation.h"

#include "models/domain/text.h"

#include <QMessageBox>
#include <QPushButton>

namespace runboard {

void confirm(QWidget *parent, const QString &question, const QString &consequence, const QString &action,
             const std::function<void()> &confirmed)
{
    // One text, because the box would guess the format of an informative one.
    auto *box = new QMessageBox(QMessageBox::NoIcon, action, printable(question) + u"\n\n"_s + printable(consequence),
                                QMessageBox::Cancel, parent);
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setDefaultButton(QMessageBox::Cancel);
    QObject::connect(box->addButton(action, QMessageBox::AcceptRole), &QPushButton::clicked, parent, confirmed);
    box->open();
}

} // namespace runboard
