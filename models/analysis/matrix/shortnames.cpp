#include "models/analysis/matrix/shortnames.h"

#include "models/analysis/matrix/jobname.h"
#include "models/domain/base/text.h"

#include <QRegularExpression>
#include <QSet>
#include <map>

namespace runboard {

namespace {

constexpr qsizetype longestWholeName = 40;

/// The longest part that no other job has, or else the parts that not all have.
QString shortBase(QStringList parts, const QHash<QString, qsizetype> &uses, qsizetype nestedBases)
{
    QStringList unique = parts;
    unique.removeIf([&](const QString &part) { return uses.value(part) > 1; });
    if (!unique.isEmpty())
        return std::ranges::max(unique, {}, &QString::size);
    while (parts.size() > 1 && uses.value(parts.first()) * 2 > nestedBases)
        parts.removeFirst();
    return parts.join(u" / ");
}

QStringList tellingValues(const JobName &own, const std::vector<std::pair<QString, JobName>> &legs)
{
    QStringList kept;
    for (const QString &value : own.values) {
        const auto hasIt = [&](const auto &leg) { return leg.second.values.contains(value); };
        if (isWholeNumber(value) || (!kept.contains(value) && (legs.size() == 1 || !std::ranges::all_of(legs, hasIt))))
            kept.append(value);
    }
    return kept;
}

} // namespace

ShortNames::ShortNames(const QStringList &jobNames)
{
    std::map<QStringList, std::vector<std::pair<QString, JobName>>> byBase;
    for (const QString &name : jobNames) {
        const JobName parsed = splitJobName(name);
        byBase[parsed.bases].emplace_back(name, parsed);
    }
    QHash<QString, qsizetype> uses;
    qsizetype nestedBases = 0;
    for (const auto &[parts, legs] : byBase) {
        nestedBases += qsizetype(parts.size() > 1);
        for (const QString &part : QSet(parts.begin(), parts.end()))
            ++uses[part];
    }

    QHash<QString, int> taken;
    for (const auto &[parts, legs] : byBase) {
        QString base = parts.join(u" / ");
        if (base.size() > longestWholeName)
            base = *m_bases.insert(base, shortBase(parts, uses, nestedBases));
        for (const auto &[name, parsed] : legs) {
            const QStringList values = tellingValues(parsed, legs);
            QString brief = name.simplified();
            if (name.size() > longestWholeName)
                brief = values.isEmpty() ? base : u"%1 (%2)"_s.arg(base, values.join(u", "));
            // A matrix value that is empty leaves its separator behind.
            if (brief.size() > 1 && brief.endsWith(u'-'))
                brief.chop(1);
            ++taken[brief];
            if (brief != name)
                m_jobs.insert(name, brief);
        }
    }
    m_jobs.removeIf([&](const auto &entry) { return taken.value(entry.value()) > 1; });
}

QStringList distinguishingNames(const QStringList &names)
{
    static const QRegularExpression separators(uR"( / | ?[(),] ?)"_s);
    QList<QStringList> parts;
    for (const QString &name : names)
        parts.append(name.simplified().split(separators, Qt::SkipEmptyParts));
    QList<bool> isShared(parts.value(0).size(), true);
    for (const QStringList &own : std::as_const(parts)) {
        for (qsizetype index = 0; index < isShared.size(); ++index)
            isShared[index] = isShared[index] && own.value(index) == parts.first().at(index);
    }
    QStringList shortened;
    for (qsizetype which = 0; which < names.size(); ++which) {
        QStringList kept;
        for (qsizetype index = 0; index < parts.at(which).size(); ++index) {
            if (!isShared.value(index))
                kept.append(parts.at(which).at(index));
        }
        shortened.append(kept.isEmpty() || !isShared.contains(true) ? names.at(which) : dotted(kept));
    }
    return shortened;
}

} // namespace runboard
