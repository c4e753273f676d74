#pragma once

#include "models/analysis/cost/costview.h"
#include "models/topics/output/cell.h"

namespace runboard {

/// "$1,204", "$3.20"; empty where nothing has a price.
QString moneyText(const Spend &spend);
/// "612 h", "45m".
QString runnerTimeText(Seconds time);
/// The labels, or words for having none.
QString poolName(const QString &labels);

/// Time, money and what was thrown away. A public project is told hours first.
Summary costSummary(const CostView &view, const Project &project);
/// Why its typical run takes as long as it does.
Summary typicalPathSummary(const CostView &view);

/// What to change, and the evidence.
Summary savingText(const Saving &saving);
/// Why no cell of these matrices is to go.
QString unadvisedText(std::span<const Saving> matrices);

Cell runnerTimeCell(Seconds time);
Cell moneyCell(const Spend &spend);
/// For JSON, without the noise of binary fractions.
double roundedMoney(double usd);

} // namespace runboard
