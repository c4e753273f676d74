#include "models/store/preferences.h"

#include "models/domain/text.h"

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
    if (map.contains(u"lastLooked"_s))
        preferences.lastLooked = timeFromEpoch(map.value(u"lastLooked"_s).toInteger());
    return preferences;
}

} // namespace runboard::packing
