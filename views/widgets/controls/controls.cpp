#include "views/widgets/controls/controls.h"

#include "models/domain/base/text.h"
#include "views/drawing/painting.h"
#include <QAbstractListModel>
#include <QDesktopServices>
#include <QMessageBox>
#include <QObject>
#include <QPixmap>
#include <QSizePolicy>
#include <QStyle>
#include <QStyleOptionComboBox>
#include <QStylePainter>
#include <QUrl>

namespace runboard {

namespace {

/// A QStandardItemModel would make an item of each of thousands of choices.
class ChoiceModel : public QAbstractListModel
{
public:
    using QAbstractListModel::QAbstractListModel;

    void setChoices(QList<Chooser::Choice> choices)
    {
        beginResetModel();
        m_choices = std::move(choices);
        endResetModel();
    }

    int rowCount(const QModelIndex &parent) const override { return parent.isValid() ? 0 : int(m_choices.size()); }

    QVariant data(const QModelIndex &index, int role) const override
    {
        const Chooser::Choice choice = m_choices.value(index.row());
        if (role == Qt::DisplayRole || role == Qt::EditRole)
            return printable(choice.text);
        if (role == Qt::DecorationRole && !choice.icon.isNull())
            return choice.icon;
        return role == Qt::UserRole ? choice.value : QVariant();
    }

private:
    QList<Chooser::Choice> m_choices;
};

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

Chooser::Chooser(const QString &name, QString caption)
    : m_caption(std::move(caption))
{
    setModel(new ChoiceModel(this));
    setAccessibleName(name);
    // On Linux, Qt gives a screen reader the current choice as the name.
    setAccessibleDescription(name);
    setMaxVisibleItems(20);
    // Otherwise QComboBox::sizeHint() measures the text of every choice.
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Fixed);
    connect(this, &QComboBox::currentIndexChanged, this, &QWidget::updateGeometry);
}

void Chooser::setChoices(const QList<Choice> &choices, const QVariant &current)
{
    if (view()->isVisible())
        return;
    static_cast<ChoiceModel *>(model())->setChoices(choices);
    setCurrentIndex(std::max(0, findData(current)));
    updateGeometry();
}

QString Chooser::shownText() const
{
    return m_caption.isEmpty() ? currentText() : Tr::tr("%1: %2").arg(m_caption, currentText());
}

QSize Chooser::sizeHint() const
{
    const int icon = itemIcon(currentIndex()).isNull() ? 0 : iconSize().width() + 4;
    const int text = std::min(textWidth(font(), shownText()), fontMetrics().averageCharWidth() * 32);
    return {icon + text + 38, QComboBox::sizeHint().height()};
}

QSize Chooser::minimumSizeHint() const
{
    return sizeHint().boundedTo({fontMetrics().averageCharWidth() * 16, QWIDGETSIZE_MAX});
}

void Chooser::showPopup()
{
    view()->setMinimumWidth(std::min(view()->sizeHintForColumn(0) + 32, 560));
    QComboBox::showPopup();
}

void Chooser::paintEvent(QPaintEvent * /*event*/)
{
    QStylePainter painter(this);
    QStyleOptionComboBox option;
    initStyleOption(&option);
    const int icon = option.currentIcon.isNull() ? 0 : iconSize().width() + 4;
    option.currentText = elided(font(), shownText(), width() - 34 - icon);
    painter.drawComplexControl(QStyle::CC_ComboBox, option);
    painter.setPen(palette().color(QPalette::Text));
    painter.drawControl(QStyle::CE_ComboBoxLabel, option);
}

QPushButton *linkButton(const QString &text)
{
    auto *button = new QPushButton(text);
    button->setFlat(true);
    button->setAutoDefault(false);
    button->setForegroundRole(QPalette::Link);
    button->setCursor(Qt::PointingHandCursor);
    button->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    return button;
}

QLineEdit *textField(const QString &placeholder)
{
    auto *field = new QLineEdit;
    field->setPlaceholderText(placeholder);
    field->setAccessibleName(placeholder);
    field->setTextMargins(7, 0, 7, 0);
    return field;
}

QString withoutMnemonics(const QString &text)
{
    return printable(text).replace(u'&', u"&&"_s);
}

bool isWebAddress(const QString &address)
{
    const QString scheme = QUrl(address).scheme();
    return scheme == u"https" || scheme == u"http";
}

void openInBrowser(const QString &address)
{
    if (isWebAddress(address))
        QDesktopServices::openUrl(QUrl(address));
}

QDialogButtonBox *okAndCancel(QDialog *dialog)
{
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    return buttons;
}

void setUpPointsField(QDoubleSpinBox &field)
{
    field.setRange(0.01, 100);
    field.setSingleStep(0.1);
    field.setSuffix(Tr::tr(" points"));
}

QIcon markIcon(Mark mark, const QWidget &widget)
{
    constexpr int side = 16;
    QPixmap pixmap(QSize(side, side) * widget.devicePixelRatioF());
    pixmap.setDevicePixelRatio(widget.devicePixelRatioF());
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    drawGlyph(painter, QRectF(1, 2, side - 4, side - 4), mark.glyph, Theme::of(widget.palette())[mark.tone].text);
    painter.end();
    return pixmap;
}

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
