#include "views/reports/csvcells.h"

#include "models/domain/base/text.h"
#include "views/drawing/table.h"

#include <QRegularExpression>

namespace runboard {

QString csvText(const QString &text)
{
    constexpr qsizetype longestCsvCell = 1000;
    // Where semicolons are the separator, a quote in mid-line is not one, and a cell can begin inside ours.
    static const QRegularExpression innerFormula(uR"(;(?=[\s"]*[=+\-@]))"_s);
    return text.isEmpty() ? text
                          : u'"'
            + inertCell(shortened(printable(text), longestCsvCell))
                  .replace(innerFormula, u";'"_s)
                  .replace(u'"', u"\"\""_s)
            + u'"';
}

QString csvTime(std::optional<Time> time)
{
    return time ? isoText(*time).replace(u'T', u' ').remove(u'Z') : QString();
}

} // namespace runboard
