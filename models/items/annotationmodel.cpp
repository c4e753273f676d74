#include "models/items/annotationmodel.h"

#include "models/domain/base/text.h"
#include "models/wording/grouptext.h"

namespace runboard {

AnnotationModel::AnnotationModel(QObject *parent)
    : KeyedTreeModel({{Tr::tr("Kind")},
                      {Tr::tr("Message")},
                      {Tr::tr("Times"), Qt::AlignRight},
                      {Tr::tr("Jobs"), Qt::AlignRight},
                      {Tr::tr("Runs"), Qt::AlignRight},
                      {Tr::tr("First seen"), Qt::AlignRight},
                      {Tr::tr("Last seen"), Qt::AlignRight}},
                     parent)
{
}

void AnnotationModel::setGroups(std::vector<AnnotationGroup> groups, Time now)
{
    m_now = now;
    const auto owner = std::make_shared<const std::vector<AnnotationGroup>>(std::move(groups));
    std::vector<Row> rows;
    for (const AnnotationGroup &group : *owner) {
        rows.push_back({group.key, &group, {}, [&group] {
                            std::vector<Row> jobs;
                            for (const Occurrences::Place &place : group.seen.places())
                                jobs.push_back({place.latest.key(), place, place.latest.link()});
                            return jobs;
                        }});
    }
    setRows(std::move(rows), owner);
}

Cell AnnotationModel::cell(const std::any &value, int column) const
{
    if (const auto *group = std::any_cast<const AnnotationGroup *>(&value))
        return groupCell(**group, column);

    const auto &[latest, times] = std::any_cast<const Occurrences::Place &>(value);
    switch (column) {
    case MessageColumn: {
        Cell job = Cell::job(latest);
        job.note = times > 1 ? Tr::tr("last in %1").arg(latest.run.label()) : latest.run.label();
        return job;
    }
    case CountColumn:
        return Cell::number(times);
    case LastSeenColumn:
        return Cell::age(latest.run.created, m_now);
    default:
        return {};
    }
}

Cell AnnotationModel::groupCell(const AnnotationGroup &group, int column) const
{
    const Message &example = group.example;
    switch (column) {
    case KindColumn:
        return {kindText(example), example.rank(), markOf(example), markOf(example).tone};
    case MessageColumn:
        return {.text = groupText(group),
                .tone = example.noise && !example.cause ? Tone::Quiet : Tone::Plain,
                .toolTip =
                    QStringList{example.annotation.title, locationOf(example.annotation), example.annotation.message}
                        .join(u'\n')
                        .trimmed()};
    case CountColumn:
        return Cell::number(group.count);
    case JobsColumn:
        return {.text = Tr::tr("%Ln jobs", nullptr, int(group.seen.byJob.size())),
                .value = qint64(group.seen.byJob.size()),
                .tone = Tone::Accent};
    case RunsColumn:
        return Cell::number(group.seen.runCount);
    case FirstSeenColumn:
        return Cell::age(group.seen.firstSeen, m_now);
    default:
        return Cell::age(group.seen.lastSeen, m_now);
    }
}

} // namespace runboard
