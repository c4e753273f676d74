#pragma once

#include <QDialog>
#include <QWidget>

namespace runboard {

/// The version and the licence.
class AboutDialog : public QDialog
{
public:
    explicit AboutDialog(QWidget *parent);
};

} // namespace runboard
