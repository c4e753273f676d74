#pragma once

#include <QWidget>

#include <functional>

namespace runboard {

/// Asks without waiting, and calls `confirmed` if the user picks the button called `action`.
void confirm(QWidget *parent, const QString &question, const QString &consequence, const QString &action,
             const std::function<void()> &confirmed);

void warn(QWidget *parent, const QString &what, const QString &why);

} // namespace runboard
