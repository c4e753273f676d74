#include "models/items/deprecationmodel.h"

#include "models/domain/base/text.h"
#include "models/wording/grouptext.h"
#include <QSet>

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

void DeprecationModel::setItems(std::vector<Deprecation> items, Time now, std::map<ProjectId, QString> projectNames)
{
    m_now = now;
    m_projectNames = std::move(projectNames);
    const auto owner = std::make_shared<const std::vector<Deprecation>>(std::move(items));
    std::vector<Row> rows;
    for (const Deprecation &item : *owner) {
        rows.push_back({QString::number(qint64(item.project)) + u'/' + item.key, &item, {}, [&item] {
                            std::vector<Row> uses;
                            uses.reserve(item.mentions.size() + item.places.size());
                            QSet<QString> lines;
                            for (const FileLine &mention : item.mentions) {
                                if (const QString key = locationOf(mention); !lines.contains(key))
                                    uses.push_back({*lines.insert(key), mention});
                            }
                            for (const JobMention &place : item.places)
                                uses.push_back({place.key(), place, place.link()});
                            return uses;
                        }});
    }
    setRows(std::move(rows), owner);
}

QVariant DeprecationModel::data(const QModelIndex &index, int role) const
{
    if (role == ProjectRole && index.isValid())
        return qint64(
            std::any_cast<const Deprecation *>(valueAt(index.parent().isValid() ? index.parent() : index))->project);
    if (role != SnippetRole)
        return KeyedTreeModel::data(index, role);
    const auto *item = std::any_cast<const Deprecation *>(&valueAt(index));
    return item && (*item)->open ? fixSnippet(**item) : QString();
}

Cell DeprecationModel::cell(const std::any &value, int column) const
{
    if (const auto *item = std::any_cast<const Deprecation *>(&value))
        return itemCell(**item, column);
    if (const auto *mention = std::any_cast<FileLine>(&value))
        return {.text = column == SubjectColumn ? locationOf(*mention)
                    : column == FixColumn       ? mention->text
                                                : QString()};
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
        return {.text = Tr::tr("%Ln jobs in %1", nullptr, int(item.places.size()))
                            .arg(m_projectNames.contains(item.project) ? m_projectNames.at(item.project)
                                                                       : listOf(item.workflows, 2)),
                .value = qint64(item.places.size()),
                .note = Tr::tr("seen %1 to %2")
                            .arg(dayText(toLocal(item.seen.firstSeen).date()),
                                 dayText(toLocal(item.seen.lastSeen).date()))};
    case DeadlineColumn:
        return deadlineCell(item);
    default:
        return item.open && !fixSnippet(item).isEmpty() ? Cell{.text = Tr::tr("Copy fix"),
                                                               .tone = Tone::Accent,
                                                               .toolTip = fixSnippet(item),
                                                               .style = CellStyle::Action}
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
