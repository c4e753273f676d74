#pragma once

#include "models/topics/output/mark.h"
#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QIcon>
#include <QLineEdit>
#include <QPaintEvent>
#include <QPushButton>
#include <QVariant>
#include <QWidget>

namespace runboard {

/// A drop-down that shows "Caption: choice", and is only as wide as that.
class Chooser : public QComboBox
{
public:
    struct Choice
    {
        QString text;
        QVariant value;
        QIcon icon;
    };

    /// `name` is for screen readers; `caption` is shown.
    explicit Chooser(const QString &name, QString caption = {});

    /// Leaves an open list alone, so a refresh does not pull it from under the pointer.
    void setChoices(const QList<Choice> &choices, const QVariant &current);

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;
    void showPopup() override;

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    QString shownText() const;

    QString m_caption;
};

QIcon markIcon(Mark mark, const QWidget &widget);
QPushButton *linkButton(const QString &text);
QLineEdit *textField(const QString &placeholder);
/// For a button or a menu, where "&" would mark a shortcut.
QString withoutMnemonics(const QString &text);

/// Only web addresses: what a server sends must not be able to start a program.
bool isWebAddress(const QString &address);
void openInBrowser(const QString &address);

/// OK and Cancel, connected to the dialog.
QDialogButtonBox *okAndCancel(QDialog *dialog);
/// For percentage points of coverage.
void setUpPointsField(QDoubleSpinBox &field);

/// Asks without waiting, and calls `confirmed` if the user picks the button called `action`.
void confirm(QWidget *parent, const QString &question, const QString &consequence, const QString &action,
             const std::function<void()> &confirmed);

void warn(QWidget *parent, const QString &what, const QString &why);

} // namespace runboard
