#pragma once

#include "models/index/index.h"
#include "models/topics/output/table.h"
#include <QByteArrayList>

namespace runboard {

/// One column of a list, declared once for the window, the reports and the commands.
template <typename Item>
struct Column
{
    /// Its name in JSON and in CSV. It is left out where it has none. CSV columns are only ever added at the end.
    QByteArray key;
    QByteArray csv;
    std::function<Value(const Item &)> value;

    /// People see it if it has a title.
    QString title;
    Fit fit = Fit::Text;
    int hideBelow = 0;
    /// By default, `Cell::of()` its value.
    std::function<Cell(const Item &)> cell;
};

template <typename Item>
using Columns = std::vector<Column<Item>>;

/// For JSON.
template <typename Item>
Members membersOf(const Columns<Item> &columns, const Item &item)
{
    Members members;
    members.reserve(columns.size());
    for (const Column<Item> &column : columns) {
        if (!column.key.isEmpty())
            members.push_back({column.key, column.value(item)});
    }
    return members;
}

template <typename Item, typename Range>
Value objectsOf(const Columns<Item> &columns, const Range &items)
{
    return Value::listOf(items, [&](const Item &item) { return membersOf(columns, item); });
}

template <typename Item>
QByteArrayList csvNames(const Columns<Item> &columns)
{
    QByteArrayList names;
    for (const Column<Item> &column : columns) {
        if (!column.csv.isEmpty())
            names.append(column.csv);
    }
    return names;
}

/// `row` has the cells that come before these.
template <typename Item>
Value::Items csvRow(const Columns<Item> &columns, const Item &item, Value::Items row = {})
{
    for (const Column<Item> &column : columns) {
        if (!column.csv.isEmpty())
            row.push_back(column.value(item));
    }
    return row;
}

template <typename Item>
Value::Stream csvRows(Columns<Item> columns, std::vector<Item> items)
{
    return [columns = std::move(columns), items = std::move(items)](const Value::Sink &write) {
        for (const Item &item : items)
            write(csvRow(columns, item));
        return Done();
    };
}

/// How items become the rows of a table.
template <typename Item>
struct Listing
{
    Columns<Item> columns;
    std::function<QString(const Item &)> key;
    /// Each of these may be null.
    std::function<Place(const Item &)> place;
    std::function<Result<DetailPtr>(Index &, const ScopePtr &, const Item &, size_t most)> detail;
};

/// Makes a `Table` of items, which may be of several projects.
template <typename Item>
class TableBuilder
{
public:
    /// With several `scopes`, each row names its project.
    explicit TableBuilder(Listing<Item> listing, std::span<const ScopePtr> scopes = {})
        : m_namesProjects(scopes.size() > 1)
        , m_now(scopes.empty() ? Time() : scopes.front()->now)
    {
        std::erase_if(listing.columns, [](const Column<Item> &column) { return column.title.isEmpty(); });
        std::ranges::stable_partition(listing.columns,
                                      [](const Column<Item> &column) { return column.fit == Fit::Badge; });
        for (const Column<Item> &column : listing.columns)
            table.headings.append({column.title, column.fit, column.hideBelow});
        m_listing = std::make_shared<const Listing<Item>>(std::move(listing));
    }

    /// `scope` is that of its project, and null for an item of all.
    Table::Row &add(Item item, const ScopePtr &scope = nullptr)
    {
        const auto kept = std::make_shared<const Item>(std::move(item));
        const QString project = scope && m_namesProjects ? scope->project().name : QString();
        Table::Row &row = table.rows.emplace_back();
        row.key = project.isEmpty()
            ? m_listing->key(*kept)
            : u"%1/%2"_s.arg(QString::number(qint64(scope->project().id)), m_listing->key(*kept));
        row.cells = [listing = m_listing, kept, project, now = m_now, wide = table.firstWideColumn()] {
            QList<Cell> cells;
            for (const Column<Item> &column : listing->columns)
                cells.append(column.cell ? column.cell(*kept) : Cell::of(column.value(*kept), now));
            if (!project.isEmpty())
                cells[wide].note = dotted({project, cells[wide].note});
            return cells;
        };
        if (m_listing->place)
            row.place = m_listing->place(*kept);
        if (scope && row.place.isInWindow())
            row.place.project = scope->project().id;
        if (m_listing->detail)
            row.detail = [listing = m_listing, kept, scope](Index &index, size_t most) {
                return listing->detail(index, scope, *kept, most);
            };
        return row;
    }

    Table table;

private:
    std::shared_ptr<const Listing<Item>> m_listing;
    bool m_namesProjects;
    Time m_now;
};

/// Of one project, or of none.
template <typename Item, typename Range>
Table tableOf(Listing<Item> listing, const Range &items, const ScopePtr &scope = nullptr)
{
    TableBuilder<Item> builder(std::move(listing), std::span(&scope, scope ? 1 : 0));
    for (const Item &item : items)
        builder.add(item, scope);
    return std::move(builder.table);
}

} // namespace runboard
