#include "models/store/encoding/projectformat.h"

#include "models/domain/base/text.h"
#include <QCborArray>
#include <QCborMap>

namespace runboard::packing {

namespace {

QCborMap packCoverageSettings(const CoverageSettings &settings)
{
    QCborMap map{{u"artifactMegabytes"_s, settings.artifactMegabytes},
                 {u"codecov"_s, int(settings.codecov)},
                 {u"codecovServer"_s, settings.codecovServer.toString()},
                 {u"smallestDrop"_s, settings.smallestDrop}};
    if (settings.artifactNames)
        map.insert(u"artifactNames"_s, QCborArray::fromStringList(*settings.artifactNames));
    return map;
}

CoverageSettings unpackCoverageSettings(const QCborMap &map)
{
    CoverageSettings settings;
    if (map.contains(u"artifactNames"_s))
        settings.artifactNames = map.value(u"artifactNames"_s).toVariant().toStringList();
    settings.artifactMegabytes = int(map.value(u"artifactMegabytes"_s).toInteger(settings.artifactMegabytes));
    settings.codecov = CoverageSettings::Codecov(map.value(u"codecov"_s).toInteger());
    settings.codecovServer = QUrl(map.value(u"codecovServer"_s).toString());
    settings.smallestDrop = map.value(u"smallestDrop"_s).toDouble(settings.smallestDrop);
    return settings;
}

QCborMap packKnownIssue(const KnownIssue &known)
{
    QCborMap map{{u"issue"_s, known.issue},
                 {u"owner"_s, known.owner},
                 {u"note"_s, known.note},
                 {u"texts"_s, QCborArray::fromStringList(known.rule.texts)},
                 {u"isPattern"_s, known.rule.isPattern},
                 {u"excludesLog"_s, known.rule.excludesLog},
                 {u"finding"_s, known.finding},
                 {u"state"_s, known.state},
                 {u"since"_s, epochSeconds(known.since)}};
    if (known.until)
        map.insert(u"until"_s, epochSeconds(*known.until));
    return map;
}

KnownIssue unpackKnownIssue(const QCborMap &map)
{
    const QCborValue until = map.value(u"until"_s);
    return {.issue = map.value(u"issue"_s).toString(),
            .owner = map.value(u"owner"_s).toString(),
            .note = map.value(u"note"_s).toString(),
            .until = until.isInteger() ? std::optional(timeFromEpoch(until.toInteger())) : std::nullopt,
            .rule = {map.value(u"texts"_s).toVariant().toStringList(), map.value(u"isPattern"_s).toBool(),
                     map.value(u"excludesLog"_s).toBool()},
            .finding = map.value(u"finding"_s).toString(),
            .state = map.value(u"state"_s).toString(),
            .since = timeFromEpoch(map.value(u"since"_s).toInteger())};
}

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

QCborMap packTexts(const QMap<QString, QString> &texts)
{
    QCborMap map;
    for (const auto [key, text] : texts.asKeyValueRange())
        map.insert(key, text);
    return map;
}

QMap<QString, QString> unpackTexts(const QCborValue &map)
{
    QMap<QString, QString> texts;
    for (const auto entry : map.toMap())
        texts.insert(entry.first.toString(), entry.second.toString());
    return texts;
}

QByteArray packPreferences(const Preferences &preferences)
{
    QCborMap axes;
    for (const auto [workflow, settings] : preferences.axes.asKeyValueRange())
        axes.insert(workflow, QCborMap{{u"pattern"_s, settings.pattern}, {u"names"_s, packTexts(settings.names)}});
    QCborMap arrangements;
    for (const auto [matrix, sides] : preferences.arrangements.asKeyValueRange())
        arrangements.insert(
            matrix, QCborArray{QCborArray::fromStringList(sides.first), QCborArray::fromStringList(sides.second)});
    QCborMap map{
        {u"arrangements"_s, arrangements},
        {u"watchedBranches"_s, QCborArray::fromStringList(preferences.watchedBranches)},
        {u"axes"_s, axes},
        {u"muted"_s, packTexts(preferences.muted)},
        {u"seen"_s, QCborArray::fromStringList(preferences.seen)},
        {u"coverage"_s, packCoverageSettings(preferences.coverage)},
        {u"silenced"_s, QCborArray::fromStringList(preferences.silenced)},
        {u"awaitedRuns"_s, QCborArray::fromStringList(preferences.awaitedRuns)},
    };
    if (preferences.downloads != Downloads::All)
        map.insert(u"downloads"_s, int(preferences.downloads));
    QCborMap prices;
    for (const auto [labels, price] : preferences.prices.asKeyValueRange())
        prices.insert(labels, price);
    if (!prices.isEmpty())
        map.insert(u"prices"_s, prices);
    QCborArray known;
    for (const KnownIssue &mark : preferences.known)
        known.append(packKnownIssue(mark));
    if (!known.isEmpty())
        map.insert(u"known"_s, known);
    if (!preferences.clone.isEmpty())
        map.insert(u"clone"_s, preferences.clone);
    if (preferences.lastLooked)
        map.insert(u"lastLooked"_s, epochSeconds(*preferences.lastLooked));
    return map.toCborValue().toCbor();
}

Preferences unpackPreferences(const QByteArray &bytes)
{
    const QCborMap map = QCborValue::fromCbor(bytes).toMap();
    Preferences preferences{
        .watchedBranches = map.value(u"watchedBranches"_s).toVariant().toStringList(),
        .muted = unpackTexts(map.value(u"muted"_s)),
        .seen = map.value(u"seen"_s).toVariant().toStringList(),
        .coverage = unpackCoverageSettings(map.value(u"coverage"_s).toMap()),
        .silenced = map.value(u"silenced"_s).toVariant().toStringList(),
        .awaitedRuns = map.value(u"awaitedRuns"_s).toVariant().toStringList(),
        .downloads = Downloads(map.value(u"downloads"_s).toInteger()),
        .clone = map.value(u"clone"_s).toString(),
    };
    for (const auto entry : map.value(u"axes"_s).toMap()) {
        const QCborMap settings = entry.second.toMap();
        preferences.axes.insert(entry.first.toString(),
                                {settings.value(u"pattern"_s).toString(), unpackTexts(settings.value(u"names"_s))});
    }
    for (const auto entry : map.value(u"arrangements"_s).toMap()) {
        const QCborArray sides = entry.second.toArray();
        preferences.arrangements.insert(
            entry.first.toString(), {sides.at(0).toVariant().toStringList(), sides.at(1).toVariant().toStringList()});
    }
    for (const auto entry : map.value(u"prices"_s).toMap())
        preferences.prices.insert(entry.first.toString(), entry.second.toDouble());
    const QCborArray known = map.value(u"known"_s).toArray();
    for (const QCborValue mark : known)
        preferences.known.push_back(unpackKnownIssue(mark.toMap()));
    if (map.contains(u"lastLooked"_s))
        preferences.lastLooked = timeFromEpoch(map.value(u"lastLooked"_s).toInteger());
    return preferences;
}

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
