#include "models/topics/output/table.h"

#include <QRegularExpression>

namespace runboard {

Table::Row &Table::add(const QString &key, const QList<Cell> &cells, const Place &place)
{
    return rows.emplace_back(Row{key, [cells] { return cells; }, place});
}

void Table::addHeading(const QString &text)
{
    QList<Cell> cells(headings.size());
    cells[std::max<qsizetype>(0, firstWideColumn())] = {.text = text, .tone = Tone::Quiet, .style = CellStyle::Heading};
    add(u'\n' + text, cells).isHeading = true;
}

void Table::keepRowsWith(const QString &text)
{
    const auto hasIt = [&](const Cell &cell) {
        return cell.plainText().contains(text, Qt::CaseInsensitive) || cell.toolTip.contains(text, Qt::CaseInsensitive);
    };
    std::erase_if(rows, [&](const Row &row) { return row.isHeading || std::ranges::none_of(row.cells(), hasIt); });
}

void Table::limitTo(size_t most)
{
    if (rows.size() <= most)
        return;
    const auto rest = rows.begin() + std::ptrdiff_t(most);
    omitted += std::count_if(rest, rows.end(), std::not_fn(&Row::isHeading));
    rows.erase(rest, rows.end());
    if (!rows.empty() && rows.back().isHeading)
        rows.pop_back();
}

qsizetype Table::firstWideColumn() const
{
    const auto wide = std::ranges::find(headings, Fit::Wide, &Heading::fit);
    return wide == headings.end() ? -1 : wide - headings.begin();
}

Table Table::onPaper() const
{
    constexpr int charactersOnPaper = 130;
    const auto printed = [this]<typename Item>(const QList<Item> &ofColumns) {
        QList<Item> kept;
        for (qsizetype column = 0; column < headings.size(); ++column) {
            if (const Heading &heading = headings[column];
                heading.fit != Fit::Picture && (heading.fit != Fit::Text || heading.hideBelow <= charactersOnPaper))
                kept.append(ofColumns.value(column));
        }
        return kept;
    };
    Table paper{.headings = printed(headings), .omitted = omitted};
    for (const Row &row : rows)
        paper.add(row.key, printed(row.cells())).isHeading = row.isHeading;
    return paper;
}

QList<QStringList> Table::plainRows() const
{
    QList<QStringList> lines(1);
    std::ranges::transform(headings, std::back_inserter(lines.first()), &Heading::title);
    for (const Row &row : rows)
        std::ranges::transform(row.cells(), std::back_inserter(lines.emplace_back()), &Cell::plainText);
    return lines;
}

QString clipboardText(const QList<QStringList> &rows)
{
    QString text;
    for (QStringList row : rows) {
        std::ranges::transform(row, row.begin(), inertCell);
        // A spreadsheet takes a leading quotation mark for the start of a quoted cell, which may run over many.
        row.replaceInStrings(QRegularExpression(u"^\""_s), u"'\""_s);
        if (!row.join(QString()).isEmpty())
            text += row.join(u'\t') + u'\n';
    }
    return text;
}

QString inertCell(const QString &text)
{
    static const QRegularExpression formula(uR"(^\s*[=+\-@＝＋－＠])"_s,
                                            QRegularExpression::UseUnicodePropertiesOption);
    static const QRegularExpression number(uR"(^[+-][\d.,]+%?$)"_s);
    return text.contains(formula) && !text.contains(number) ? u'\'' + text : text;
}

} // namespace runboard
