#include "models/items/errortables.h"

#include "models/analysis/matrix/shortnames.h"
#include "models/domain/base/text.h"
#include "models/wording/errortext.h"

namespace runboard::tables {

namespace {

Cell classCell(ErrorClass errorClass)
{
    const bool isOfTheCode =
        errorClass == ErrorClass::Build || errorClass == ErrorClass::Test || errorClass == ErrorClass::Lint;
    const Tone tone = isOfTheCode ? Tone::Bad : errorClass == ErrorClass::Other ? Tone::Quiet : Tone::Warning;
    return {.text = errorClassText(errorClass), .mark = {Glyph::None, tone}, .tone = tone, .style = CellStyle::Pill};
}

Cell spreadCell(const ErrorGroup &group, TimeRange range)
{
    const auto parts = int(group.spread.size() - group.spread.count(0));
    return {.text = Tr::tr("in %1 of %Ln equal parts of the period", nullptr, int(group.spread.size())).arg(parts),
            .value = parts,
            .tone = Tone::Bad,
            .toolTip =
                Tr::tr("From %1 to %2").arg(dateText(toLocal(range.from).date()), dateText(toLocal(range.to).date())),
            .bars = group.spread};
}

Cell firstSeenCell(const ErrorHistory &history, Time now)
{
    Cell cell = Cell::age(history.firstSeen, now);
    if (history.mayBeEarlier) {
        cell.note = Tr::tr("or earlier");
        cell.toolTip = Tr::tr("%1, or earlier: older logs have not been read.").arg(dateTimeText(history.firstSeen));
    }
    return cell;
}

} // namespace

QList<KeyedTreeModel::Column> errorColumns()
{
    return {{Tr::tr("Class")}, {Tr::tr("Error")},      {Tr::tr("When")},
            {Tr::tr("Jobs")},  {Tr::tr("First seen")}, {Tr::tr("Last seen"), Qt::AlignRight}};
}

CellTable::Entries errorEntries(const ErrorList &list, const QStringList &projectsInView, Time now)
{
    CellTable::Entries entries;
    for (const ErrorGroup &group : list.groups) {
        const Summary lines = errorLines(group, projectsInView);
        entries.push_back({group.example.key,
                           {classCell(group.example.errorClass),
                            {.text = lines.headline, .note = lines.detail, .toolTip = group.example.headline()},
                            spreadCell(group, list.range),
                            {.text = numberText(group.seen.jobCount),
                             .value = group.seen.jobCount,
                             .note = Tr::tr("%Ln runs", nullptr, group.seen.runCount)},
                            firstSeenCell(group.history, now),
                            Cell::age(group.seen.lastSeen, now)}});
    }
    return entries;
}

QList<KeyedTreeModel::Column> occurrenceColumns()
{
    return {{Tr::tr("Job")}, {Tr::tr("When"), Qt::AlignRight}};
}

QString occurrenceKey(const ErrorOccurrence &occurrence)
{
    return u"%1/%2/%3"_s.arg(QString::number(qint64(occurrence.project)), occurrence.job.run.id.value,
                             QString::number(qint64(occurrence.job.id)));
}

CellTable::Entries occurrenceEntries(const ErrorDetail &detail, const std::map<ProjectId, QString> &projectNames,
                                     Time now)
{
    QStringList names;
    for (const ErrorOccurrence &each : detail.occurrences)
        names.append(each.job.shortLabel());
    names = distinguishingNames(names);
    CellTable::Entries entries;
    for (const ErrorOccurrence &each : detail.occurrences) {
        Cell job{
            .text = names.at(std::ssize(entries)),
            .mark = each.wasRetried ? flakyMark : markOf(each.job.outcome),
            .note = dotted(
                {projectNames.contains(each.project) ? projectNames.at(each.project) : QString(), each.job.run.label(),
                 each.pullRequest ? Tr::tr("pull request #%1").arg(*each.pullRequest) : each.circumstances.branch,
                 each.circumstances.runner, each.wasRetried ? Tr::tr("passed on a re-run") : QString()})};
        job.toolTip = each.job.label() + u'\n' + job.note;
        entries.push_back({occurrenceKey(each), {job, Cell::age(each.job.run.created, now)}});
    }
    return entries;
}

} // namespace runboard::tables
