#pragma once

#include "models/topics/output/cell.h"
#include "models/topics/output/place.h"

namespace runboard {

class Index;
struct Detail;
using DetailPtr = std::shared_ptr<const Detail>;

/// How a column takes its room.
enum class Fit : quint8 {
    Text,
    Number,
    /// It shares the width that the others leave.
    Wide,
    /// It comes first. A list with two lines a row draws it inside its first wide column.
    Badge,
    /// Its cells are drawn, so paper leaves it out.
    Picture,
};

/// What people see of a list, in the window or on paper.
struct Table
{
    struct Heading
    {
        QString title;
        Fit fit = Fit::Text;
        /// A list that has room for fewer characters hides it.
        int hideBelow = 0;

        bool operator==(const Heading &) const = default;
    };

    struct Row
    {
        /// Stays the same from one refresh to the next.
        QString key;
        /// These are functions, as most rows are never looked at. `children` and `detail` may be null.
        std::function<QList<Cell>()> cells;
        Place place;
        std::function<std::vector<Row>()> children;
        /// `most` limits the lists in it.
        std::function<Result<DetailPtr>(Index &, size_t most)> detail;
        /// It only names the rows below it.
        bool isHeading = false;
    };

    QList<Heading> headings;
    std::vector<Row> rows;
    /// How many more there are.
    qsizetype omitted = 0;

    Row &add(const QString &key, const QList<Cell> &cells, const Place &place = {});
    void addHeading(const QString &text);
    void keepRowsWith(const QString &text);
    void limitTo(size_t most);

    /// -1 if it has none.
    qsizetype firstWideColumn() const;
    /// Without the columns that are only drawn.
    Table onPaper() const;
    /// The titles, and then each row.
    QList<QStringList> plainRows() const;
};

/// Tab-separated, and safe to paste into a spreadsheet.
QString clipboardText(const QList<QStringList> &rows);
/// A spreadsheet would run what begins like a formula, so that gains an apostrophe.
QString inertCell(const QString &text);

} // namespace runboard
