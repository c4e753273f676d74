#include "models/items/deprecationmodel.h"

#include "models/domain/text.h"
#include "models/wording/grouptext.h"

namespace runboard {

DeprecationModel::DeprecationModel(QObject *parent)
    : KeyedTreeModel({{Tr::tr("Deprecated")},
                      {Tr::tr("What to do, and where")},
                      {Tr::tr("Used by")},
                      {Tr::tr("Deadline")},
                      {{}, Qt::AlignRight}},
                     parent)
{
}

void DeprecationModel::setItems(std::vector<Deprecation> items, Time now)
{
    m_now = now;
    const auto owner = std::make_shared<const std::vector<Deprecation>>(std::move(items));
    std::vector<Row> rows;
    for (const Deprecation &item : *owner) {
        rows.push_back({item.key, &item, {}, [&item] {
                            std::vector<Row> jobs;
                            jobs.reserve(item.places.size());
                            for (const JobMention &place : item.places)
                                jobs.push_back({place.key(), place, place.link()});
                            return jobs;
                        }});
    }
    setRows(std::move(rows), owner);
}

QVariant DeprecationModel::data(const QModelIndex &index, int role) const
{
    if (role != SnippetRole)
        return KeyedTreeModel::data(index, role);
    const auto *item = std::any_cast<const Deprecation *>(&valueAt(index));
    return item && (*item)->open ? fixSnippet(**item) : QString();
}

Cell DeprecationModel::cell(const std::any &value, int column) const
{
    if (const auto *item = std::any_cast<const Deprecation *>(&value))
        return itemCell(**item, column);
    const auto &latest = std::any_cast<const JobMention &>(value);
    if (column == SubjectColumn)
        return Cell::job(latest);
    return column == UsedByColumn
        ? Cell{.text = latest.run.label(), .tone = Tone::Quiet, .note = ageText(latest.run.created, m_now)}
        : Cell();
}

Cell DeprecationModel::itemCell(const Deprecation &item, int column) const
{
    const QString said = item.example ? item.example->annotation.message : Tr::tr("No job has warned of this yet.");
    switch (column) {
    case SubjectColumn:
        return {.text = item.subject,
                .mark = item.open
                    ? Mark{Glyph::Triangle, item.isOverdue(toLocal(m_now).date()) ? Tone::Bad : Tone::Warning}
                    : markOf(Outcome::Passed),
                .tone = item.open ? Tone::Plain : Tone::Quiet,
                .note = problemText(item),
                .toolTip = said,
                .style = CellStyle::Strong};
    case FixColumn: {
        if (!item.open)
            return {.text = Tr::tr("Done: the latest runs no longer have it."), .tone = Tone::Quiet};
        QStringList lines{fixText(item)};
        for (const FileLine &mention : item.mentions)
            lines.append(u"%1:%2  %3"_s.arg(mention.path, QString::number(mention.line), mention.text));
        const QString place = item.mentions.size() > 1
            ? Tr::tr("%1 and %2 more").arg(item.location(), numberText(std::ssize(item.mentions) - 1))
            : item.location();
        return {.text = fixText(item).isEmpty() ? Tr::tr("No replacement is known.") : fixText(item),
                .note = place,
                .toolTip = lines.join(u'\n').trimmed()};
    }
    case UsedByColumn:
        return {.text = Tr::tr("%Ln jobs in %1", nullptr, int(item.places.size())).arg(listOf(item.workflows, 2)),
                .value = qint64(item.places.size()),
                .note = Tr::tr("seen %1 to %2")
                            .arg(dayText(toLocal(item.seen.firstSeen).date()),
                                 dayText(toLocal(item.seen.lastSeen).date()))};
    case DeadlineColumn:
        return deadlineCell(item);
    default:
        return item.open && !fixSnippet(item).isEmpty()
            ? Cell{.text = Tr::tr("Copy fix"), .tone = Tone::Accent, .toolTip = fixSnippet(item)}
            : Cell();
    }
}

Cell DeprecationModel::deadlineCell(const Deprecation &item) const
{
    if (!item.facts.deadline)
        return {.text = Tr::tr("none given"), .value = std::numeric_limits<qint64>::max(), .tone = Tone::Quiet};
    const auto days = int(toLocal(m_now).date().daysTo(*item.facts.deadline));
    const QString note = days < 0 ? Tr::tr("has passed")
        : item.facts.monthOnly    ? Tr::tr("no day given")
                                  : Tr::tr("in %Ln days", nullptr, days);
    return {.text = deadlineText(item.facts),
            .value = item.facts.deadline->toJulianDay(),
            .tone = !item.open ? Tone::Quiet
                : days < 0     ? Tone::Bad
                               : Tone::Plain,
            .note = note};
}

} // namespace runboard
