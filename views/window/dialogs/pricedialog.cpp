#include "views/window/dialogs/pricedialog.h"

#include "models/topics/trends/costtext.h"
#include "views/widgets/controls/controls.h"
#include "views/widgets/controls/labels.h"
#include "views/widgets/controls/layouts.h"
#include <QCheckBox>

namespace runboard {

PriceDialog::PriceDialog(const QString &labels, std::optional<double> ownPrice, QWidget *parent)
    : QDialog(parent)
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(Tr::tr("Price of a runner"));
    auto *isOwn = new QCheckBox(Tr::tr("Use my own price, in dollars a minute"));
    isOwn->setChecked(true);
    m_price->setAccessibleName(Tr::tr("Dollars a minute"));
    m_price->setDecimals(4);
    m_price->setRange(0, Prices::highest);
    m_price->setSingleStep(0.001);
    m_price->setValue(ownPrice.value_or(0));
    setLayout(
        column({(new Label(poolName(labels), Tone::Plain, Label::Fit::Elide))->strong(1.2), row({isOwn, m_price}),
                new Label(Tr::tr("It applies to all history of the projects in view."), Tone::Quiet, Label::Fit::Wrap),
                okAndCancel(this)},
               10));
    layout()->setContentsMargins(20, 18, 20, 18);
    m_price->setFocus();
    m_price->selectAll();
    connect(isOwn, &QCheckBox::toggled, m_price, &QWidget::setEnabled);
}

std::optional<double> PriceDialog::price() const
{
    return m_price->isEnabled() ? std::optional(m_price->value()) : std::nullopt;
}

} // namespace runboard
