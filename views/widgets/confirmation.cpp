#include "views/widgets/confirmation.h"

#include "models/domain/text.h"

#include <QMessageBox>
#include <QPushButton>

namespace runboard {

namespace {

QMessageBox *plainBox(QWidget *parent, const QString &title, const QString &lead, const QString &text,
                      QMessageBox::StandardButton button)
{
    // One text, because the box would guess the format of an informative one.
    auto *box = new QMessageBox(QMessageBox::NoIcon, title,
                                printable(lead) + u"\n\n"_s + printableLines(text).join(u'\n'), button, parent);
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    return box;
}

} // namespace

void warn(QWidget *parent, const QString &what, const QString &why)
{
    plainBox(parent, what, what, why, QMessageBox::Close)->open();
}

void confirm(QWidget *parent, const QString &question, const QString &consequence, const QString &action,
             const std::function<void()> &confirmed)
{
    QMessageBox *box = plainBox(parent, action, question, consequence, QMessageBox::Cancel);
    box->setDefaultButton(QMessageBox::Cancel);
    QObject::connect(box->addButton(action, QMessageBox::AcceptRole), &QPushButton::clicked, parent, confirmed);
    box->open();
}

} // namespace runboard
