#include "views/drawing/table.h"

#include "models/domain/base/text.h"

#include <QRegularExpression>

namespace runboard {
namespace {

void addModelRows(Table &table, const QAbstractItemModel &model, const QModelIndex &parent, const QList<int> &columns,
                  const std::function<bool(const QModelIndex &)> &isOpen)
{
    for (int row = 0; row < model.rowCount(parent); ++row) {
        Table::Row cells;
        for (const int column : columns) {
            const QModelIndex index = model.index(row, column, parent);
            cells.append({.text = printable(index.data().toString()),
                          .note = printable(index.data(NoteRole).toString()),
                          .mark = index.data(MarkRole).value<Mark>(),
                          .tone = index.data(ToneRole).value<Tone>(),
                          .isNumber = (index.data(Qt::TextAlignmentRole).toInt() & Qt::AlignRight) != 0});
        }
        table.rows.append(cells);
        if (const QModelIndex first = model.index(row, 0, parent); isOpen && isOpen(first))
            addModelRows(table, model, first, columns, isOpen);
    }
}

/// Neighbours that have the same label, under the same labels above, become one cell.
void joinSpans(QList<Table::Row> &headers, int firstColumn)
{
    for (qsizetype level = 0; level < headers.size(); ++level) {
        Table::Row &row = headers[level];
        for (qsizetype column = firstColumn, start = column; column < row.size(); ++column) {
            const bool joins = column > start && row[column].text == row[start].text
                && (level == 0 || headers[level - 1][column].span == 0);
            start = joins ? start : column;
            row[column].span = 0;
            ++row[start].span;
        }
    }
}

} // namespace

QString Table::Cell::plainText() const
{
    const QString words = (glyphText(heat ? heat->mark.glyph : mark.glyph) + u' ' + text).trimmed();
    return dotted({words, note});
}

Table Table::limitedTo(qsizetype most) const
{
    Table limited = *this;
    limited.rows = rows.mid(0, most);
    limited.omitted += rows.size() - limited.rows.size();
    return limited;
}

QList<Table> Table::slices(int mostColumns) const
{
    QList<Table> parts;
    for (qsizetype first = sideColumns; first < columnCount(); first += mostColumns) {
        Table &part = parts.emplace_back(*this);
        for (QList<Row> *lines : {&part.headers, &part.rows}) {
            for (Row &row : *lines)
                row = row.first(sideColumns) + row.mid(first, mostColumns);
        }
        joinSpans(part.headers, sideColumns);
    }
    return parts;
}

QList<QStringList> Table::plainRows() const
{
    QList<QStringList> lines{QStringList(columnCount())};
    for (const Row &header : headers) {
        for (qsizetype column = 0; column < header.size(); ++column)
            lines[0][column] = (lines[0][column] + u' ' + header[column].text).trimmed();
    }
    for (const Row &row : rows)
        std::ranges::transform(row, std::back_inserter(lines.emplace_back()), &Cell::plainText);
    return lines;
}

QString Table::clipboardText() const
{
    QString text;
    for (QStringList row : plainRows()) {
        std::ranges::transform(row, row.begin(), inertCell);
        // A spreadsheet takes a leading quotation mark for the start of a quoted cell, which may run over many.
        row.replaceInStrings(QRegularExpression(u"^\""_s), u"'\""_s);
        if (!row.join(QString()).isEmpty())
            text += row.join(u'\t') + u'\n';
    }
    return text;
}

Table tableOf(const QAbstractItemModel &model, QList<int> columns,
              const std::function<bool(const QModelIndex &)> &isOpen)
{
    if (columns.isEmpty()) {
        columns.resize(model.columnCount());
        std::iota(columns.begin(), columns.end(), 0);
    }
    Table table{{Table::Row()}};
    for (const int column : std::as_const(columns))
        table.headers[0].append(
            {.text = model.headerData(column, Qt::Horizontal).toString(),
             .isHeader = true,
             .isNumber =
                 (model.headerData(column, Qt::Horizontal, Qt::TextAlignmentRole).toInt() & Qt::AlignRight) != 0});
    addModelRows(table, model, {}, columns, isOpen);
    return table;
}

Table heatmapTable(const HeatmapModel &model, bool compact)
{
    const HeatGrid &grid = model.grid();
    Table table{.isHeatmap = true};
    if (grid.cells.empty())
        return table;
    table.sideColumns = int(grid.rows.front().levels.size());
    const auto header = [](const QString &text) { return Table::Cell{.text = printable(text), .isHeader = true}; };
    for (qsizetype level = 0; level < grid.columns.front().levels.size(); ++level) {
        Table::Row &row = table.headers.emplace_back(table.sideColumns, header({}));
        for (const HeatGrid::Header &column : grid.columns)
            row.append(header(column.levels.value(level)));
    }
    joinSpans(table.headers, table.sideColumns);

    for (int index = 0; index < model.rowCount(); ++index) {
        Table::Row &row = table.rows.emplace_back();
        for (int level = 0; level < table.sideColumns; ++level)
            row.append(header(grid.rows[size_t(index)].levels.value(level)));
        for (int column = 0; column < model.columnCount(); ++column) {
            const QModelIndex cell = model.index(index, column);
            const QVariant heat = cell.data(HeatmapModel::HeatRole);
            const QString name = printable(cell.data(NoteRole).toString());
            const QString figure = compact ? QString() : cell.data().toString();
            row.append({.text = name.isEmpty() ? figure : name,
                        .note = name.isEmpty() ? QString() : figure,
                        .heat = heat.isValid() ? std::optional(heat.value<Heat>()) : std::nullopt,
                        .description = cell.data(Qt::AccessibleTextRole).toString()});
        }
    }
    return table;
}

QString glyphText(Glyph glyph)
{
    // In the order of the enum.
    return glyph == Glyph::None ? QString() : QString(QStringView(u" ✓✕◷▲?–‖●○⊘↻").at(qsizetype(glyph)));
}

QString inertCell(const QString &text)
{
    static const QRegularExpression formula(uR"(^\s*[=+\-@＝＋－＠])"_s,
                                            QRegularExpression::UseUnicodePropertiesOption);
    static const QRegularExpression number(uR"(^[+-][\d.,]+%?$)"_s);
    return text.contains(formula) && !text.contains(number) ? u'\'' + text : text;
}

} // namespace runboard
