#include "models/store/syncstate.h"

#include "models/domain/text.h"
#include "models/store/preferences.h"

#include <QCborArray>
#include <QCborMap>

namespace runboard::packing {

namespace {

QCborArray packRanges(const TimeRanges &ranges)
{
    QCborArray pairs;
    for (const auto &[from, to] : ranges.ranges())
        pairs.append(QCborArray{epochSeconds(from), epochSeconds(to)});
    return pairs;
}

TimeRanges unpackRanges(const QCborValue &value)
{
    TimeRanges ranges;
    const QCborArray pairs = value.toArray();
    for (const QCborValue pair : pairs)
        ranges.add({timeFromEpoch(pair[0].toInteger()), timeFromEpoch(pair[1].toInteger())});
    return ranges;
}

} // namespace

QByteArray packSyncState(const Project &project)
{
    const SyncMarks &marks = project.marks;
    QCborMap branches;
    for (const auto [branch, ranges] : marks.listedOnBranch.asKeyValueRange())
        branches.insert(branch, packRanges(ranges));
    QCborMap map{{u"listed"_s, packRanges(marks.listed)},
                 {u"listedOnBranch"_s, branches},
                 {u"listingWasCut"_s, marks.listingWasCut},
                 {u"hints"_s, packTexts(marks.hints)},
                 {u"ownDefaultBranches"_s, packTexts(project.ownDefaultBranches)}};
    if (!marks.logsSettledFor.isEmpty())
        map.insert(u"logsSettledFor"_s, marks.logsSettledFor);
    if (!marks.testsSettledFor.isEmpty())
        map.insert(u"testsSettledFor"_s, marks.testsSettledFor);
    QCborMap barren;
    for (const auto [source, count] : marks.barrenSources.asKeyValueRange())
        barren.insert(source, count);
    if (!barren.isEmpty())
        map.insert(u"barrenSources"_s, QCborArray{marks.barrenWeek, barren});
    QCborArray unusable;
    for (const auto &[workflowId, branch, path, cause] : marks.unusableWorkflows)
        unusable.append(QCborArray{workflowId, branch, path, cause});
    if (!unusable.isEmpty())
        map.insert(u"unusableWorkflows"_s, unusable);
    if (marks.relistAt)
        map.insert(u"relistAt"_s, epochSeconds(*marks.relistAt));
    if (marks.isMaskedWithToken)
        map.insert(u"isMaskedWithToken"_s, true);
    if (project.isPublic)
        map.insert(u"isPublic"_s, true);
    if (marks.wantedFrom)
        map.insert(u"wantedFrom"_s, epochSeconds(*marks.wantedFrom));
    return map.toCborValue().toCbor();
}

void unpackSyncState(const QByteArray &bytes, Project &project)
{
    const QCborMap map = QCborValue::fromCbor(bytes).toMap();
    SyncMarks &marks = project.marks;
    marks.listed = unpackRanges(map.value(u"listed"_s));
    if (marks.listedFrom && marks.sweptAt)
        marks.listed.add({*marks.listedFrom, *marks.sweptAt});
    for (const auto entry : map.value(u"listedOnBranch"_s).toMap())
        marks.listedOnBranch.insert(entry.first.toString(), unpackRanges(entry.second));
    const QCborValue wantedFrom = map.value(u"wantedFrom"_s);
    marks.wantedFrom = wantedFrom.isInteger() ? timeFromEpoch(wantedFrom.toInteger()) : marks.listedFrom;
    marks.listingWasCut = map.value(u"listingWasCut"_s).toBool();
    marks.hints = unpackTexts(map.value(u"hints"_s));
    marks.logsSettledFor = map.value(u"logsSettledFor"_s).toString();
    marks.testsSettledFor = map.value(u"testsSettledFor"_s).toString();
    const QCborValue barren = map.value(u"barrenSources"_s);
    marks.barrenWeek = barren[0].toInteger();
    for (const auto entry : barren[1].toMap())
        marks.barrenSources.insert(entry.first.toString(), int(entry.second.toInteger()));
    const QCborArray unusable = map.value(u"unusableWorkflows"_s).toArray();
    for (const QCborValue row : unusable)
        marks.unusableWorkflows.push_back({row[0].toString(), row[1].toString(), row[2].toString(), row[3].toString()});
    if (const QCborValue relistAt = map.value(u"relistAt"_s); relistAt.isInteger())
        marks.relistAt = timeFromEpoch(relistAt.toInteger());
    marks.isMaskedWithToken = map.value(u"isMaskedWithToken"_s).toBool();
    project.isPublic = map.value(u"isPublic"_s).toBool();
    project.ownDefaultBranches = unpackTexts(map.value(u"ownDefaultBranches"_s));
}

} // namespace runboard::packing
