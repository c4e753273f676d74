#pragma once

#include <QStringList>

namespace runboard {

/// One line that GitHub shows as it is: no markup, no link, and no mention of a person or an issue.
QString markdownText(const QString &text);

/// The first row is the header, and every cell is plain text. The columns from `firstNumber` on are set to the right.
QStringList markdownTable(const QList<QStringList> &rows,
                          qsizetype firstNumber = std::numeric_limits<qsizetype>::max());

} // namespace runboard
