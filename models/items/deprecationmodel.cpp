#include "models/items/deprecationmodel.h"

#include "models/domain/text.h"

namespace runboard {

DeprecationModel::DeprecationModel(QObject *parent)
    : KeyedTreeModel({{Tr::tr("Deprecated")},
                      {Tr::tr("What to do")},
                      {Tr::tr("Deadline"), Qt::AlignRight},
                      {Tr::tr("Used by")},
                      {Tr::tr("First seen"), Qt::AlignRight},
                      {Tr::tr("Last seen"), Qt::AlignRight}},
                     parent)
{
}

void DeprecationModel::setBoard(const BoardPtr &board)
{
    m_now = board->now;
    std::vector<Row> rows;
    for (const Deprecation &item : board->deprecations) {
        Row &row = rows.emplace_back(Row{item.subject, &item});
        for (const Occurrences::Place &place : item.places)
            row.children.push_back({jobKey(place.latest), place.latest, place.latest.link()});
    }
    setRows(std::move(rows), board);
}

Cell DeprecationModel::cell(const std::any &value, int column) const
{
    if (const auto *item = std::any_cast<const Deprecation *>(&value))
        return itemCell(**item, column);

    const auto latest = std::any_cast<JobRef>(value);
    switch (column) {
    case SubjectColumn:
        return Cell::job(*latest.job);
    case UsedByColumn:
        return {.text = latest.run->run.workflow, .tone = Tone::Quiet};
    case LastSeenColumn:
        return Cell::age(latest.run->run.created, m_now);
    default:
        return {};
    }
}

Cell DeprecationModel::itemCell(const Deprecation &item, int column) const
{
    const bool overdue = item.deadline && *item.deadline < toLocal(m_now).date();
    const QString &message = item.example->annotation.message;
    switch (column) {
    case SubjectColumn:
        return {.text = item.subject,
                .mark = {Glyph::Triangle, overdue ? Tone::Bad : Tone::Warning},
                .note = item.example->predicate,
                .toolTip = message};
    case FixColumn:
        return {.text = item.fix.isEmpty() ? item.example->headline() : item.fix,
                .tone = item.fix.isEmpty() ? Tone::Quiet : Tone::Plain,
                .toolTip = message};
    case DeadlineColumn:
        if (!item.deadline)
            return {.text = Tr::tr("none given"), .value = std::numeric_limits<qint64>::max(), .tone = Tone::Quiet};
        return {.text = overdue ? Tr::tr("was %1").arg(dateText(*item.deadline)) : dateText(*item.deadline),
                .value = item.deadline->toJulianDay(),
                .tone = overdue ? Tone::Bad : Tone::Plain};
    case UsedByColumn:
        return {.text = Tr::tr("%Ln job(s) in %1", nullptr, int(item.places.size())).arg(listOf(item.workflows, 2)),
                .value = qint64(item.places.size()),
                .tone = Tone::Accent};
    case FirstSeenColumn:
        return Cell::age(item.seen.firstSeen(), m_now);
    default:
        return Cell::age(item.seen.lastSeen(), m_now);
    }
}

} // namespace runboard
