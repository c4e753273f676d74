#include "views/reports/texttable.h"

#include "models/domain/base/text.h"

namespace runboard {

QStringList textTable(QList<QStringList> rows, const QString &indent)
{
    constexpr qsizetype widestCell = 72;
    constexpr qsizetype widestLastCell = 240;
    QList<qsizetype> widths;
    for (QStringList &row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (qsizetype column = 0; column < row.size(); ++column) {
            QString &cell = row[column];
            cell = shortened(printable(cell), column + 1 == row.size() ? widestLastCell : widestCell);
            widths[column] = std::max(widths[column], cell.size());
        }
    }

    QStringList lines;
    for (const QStringList &row : std::as_const(rows)) {
        QString line = indent;
        for (qsizetype column = 0; column < row.size(); ++column)
            line += row[column].leftJustified(widths[column] + 2);
        while (line.endsWith(u' '))
            line.chop(1);
        lines.append(line);
    }
    return lines;
}

} // namespace runboard
