#include "models/wording/transfertext.h"

#include "models/domain/base/text.h"

namespace runboard {

QString exportedText(const HistoryTotals &totals, const QString &path)
{
    return printable(
        Tr::tr("Exported %Ln runs of %1 to %2.", nullptr, int(totals.runs)).arg(listOf(totals.projects), path));
}

QString importedText(const HistoryTotals &totals)
{
    return printable(Tr::tr("Imported %Ln runs of %1. New or fuller: %2.", nullptr, int(totals.runs))
                         .arg(listOf(totals.projects), numberText(totals.changedRuns)));
}

} // namespace runboard
