#pragma once

#include <QDialog>
#include <QDoubleSpinBox>
#include <QWidget>
#include <optional>

namespace runboard {

/// Asks what a minute on one kind of runner costs.
class PriceDialog : public QDialog
{
public:
    PriceDialog(const QString &labels, std::optional<double> ownPrice, QWidget *parent);

    /// Absent for the list price, or for none.
    std::optional<double> price() const;

private:
    QDoubleSpinBox *m_price = new QDoubleSpinBox;
};

} // namespace runboard
