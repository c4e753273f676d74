#pragma once

#include "models/domain/projects/historytransfer.h"

namespace runboard {

QString exportedText(const HistoryTotals &totals, const QString &path);
QString importedText(const HistoryTotals &totals);

} // namespace runboard
