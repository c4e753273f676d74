#include "views/reports/csvreport.h"

#include <QRegularExpression>

namespace runboard {

namespace {

/// Always quoted, as spreadsheets also split at semicolons.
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

QString csvCell(const Value &value)
{
    const Overloaded textOf{
        [](qint64 number) { return QString::number(number); },
        [](const QString &text) { return csvText(text); },
        [](const Word &word) { return word.text; },
        // The one form that spreadsheets take for a date in every locale.
        [](Time time) { return isoText(time).replace(u'T', u' ').remove(u'Z'); },
        [](const Value::Items &items) {
            QStringList texts;
            std::ranges::transform(items, std::back_inserter(texts),
                                   [](const Value &item) { return Cell::of(item, {}).text; });
            return csvText(texts.join(u", "));
        },
        [](const auto &) { return QString(); },
    };
    return std::visit(textOf, value.content());
}

} // namespace

Done writeCsv(const CsvReport &report, const Output &output)
{
    output("\xef\xbb\xbf" + report.names.join(',') + "\r\n");
    // A run's cells come again with each of its jobs, and escaping is slow.
    std::vector<std::pair<QString, QString>> above(size_t(report.names.size()));
    return report.rows([&](const Value &row) {
        QStringList cells;
        for (const Value &value : std::get<Value::Items>(row.content())) {
            auto &[text, cell] = above.at(size_t(cells.size()));
            const auto *own = std::get_if<QString>(&value.content());
            if (!own || *own != text)
                cell = csvCell(value);
            text = own ? *own : QString();
            cells.append(cell);
        }
        output(cells.join(u',').toUtf8() + "\r\n");
    });
}

} // namespace runboard
