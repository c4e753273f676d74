#pragma once

#include <QDialog>

namespace runboard {

/// The version and the licence.
class AboutDialog : public QDialog
{
public:
    explicit AboutDialog(QWidget *parent);
};

} // namespace runboard
