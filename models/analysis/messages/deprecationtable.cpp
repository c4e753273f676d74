#include "models/analysis/messages/deprecationtable.h"

#include "models/domain/base/text.h"
#include "models/formats/json.h"

#include <QCache>
#include <QRegularExpression>
#include <QVersionNumber>

namespace runboard {
namespace {

const Json &deprecationTable()
{
    static const Json table = Json::resource(u":/rules/deprecations.json"_s);
    return table;
}

Json subjectRow(const QString &subject)
{
    static const auto rows = [] {
        std::vector<std::pair<QRegularExpression, Json>> compiled;
        for (const Json &row : deprecationTable()["subjects"].items())
            compiled.emplace_back(QRegularExpression(QRegularExpression::anchoredPattern(row["match"].text()),
                                                     QRegularExpression::CaseInsensitiveOption),
                                  row);
        return compiled;
    }();
    const auto found = std::ranges::find_if(rows, [&](const auto &row) { return row.first.match(subject).hasMatch(); });
    return found == rows.end() ? Json() : found->second;
}

/// The same action at the first version that is known to be current, if that is a step forward.
QString currentRelease(const QString &subject)
{
    static const QRegularExpression parts(uR"(^(([^/@]+/[^/@]+)[^@]*)(?:@v(\d+))?)"_s);
    const QRegularExpressionMatch action = parts.match(subject);
    const auto major = deprecationTable()["actions"][action.captured(2).toLower().toStdString()]["use"].integer();
    const QString release = u"%1@v%2"_s.arg(action.captured(1)).arg(major.value_or(0));
    return major && action.captured(3).toInt() <= *major && release != subject ? release : QString();
}

} // namespace

DeprecationFacts deprecationFacts(const QString &subject, const QString &runtime)
{
    const Json row = subjectRow(subject);
    DeprecationFacts facts{.replacement = row["use"].text(), .example = row["write"].text()};
    for (const QString &end : {row["ends"].text(), deprecationTable()["runtimes"][runtime.toStdString()].text()}) {
        const bool monthOnly = end.size() == 7;
        const QDate date = monthOnly ? QDate::fromString(end, u"yyyy-MM"_s).addMonths(1).addDays(-1)
                                     : QDate::fromString(end, Qt::ISODate);
        if (date.isValid() && (!facts.deadline || date < facts.deadline)) {
            facts.deadline = date;
            facts.monthOnly = monthOnly;
        }
    }

    // The table says nothing about a runtime that is newer than it.
    const bool runtimeIsKnown = !deprecationTable()["runtimes"][runtime.toStdString()].text().isEmpty();
    if (facts.replacement.isEmpty() && (runtime.isEmpty() || runtimeIsKnown))
        facts.replacement = currentRelease(subject);
    facts.note = row["note"].text();
    if (runtimeIsKnown)
        facts.currentRuntime = deprecationTable()["current runtime"].text();
    return facts;
}

bool isRetiringLabel(const QString &label)
{
    // Every job is asked about, and few labels differ.
    thread_local QCache<QString, bool> answers(1000);
    if (!answers.contains(label))
        answers.insert(label, new bool(subjectRow(label)["label"].isTrue()));
    return *answers.object(label);
}

QString imagePatternOf(const QString &label)
{
    return subjectRow(label)["image"].text();
}

QString breakingChangeFor(const ActionUse &use)
{
    // A tag such as "v4" moves on to every release of its line.
    QList<int> segments = QVersionNumber::fromString(use.version.mid(1)).segments();
    segments.resize(3, std::numeric_limits<int>::max());

    const auto isGiven = [&](const QString &input) { return use.inputs.contains(input, Qt::CaseInsensitive); };
    for (const Json &change :
         deprecationTable()["actions"][use.repository.toLower().toStdString()]["changes"].items()) {
        if (QVersionNumber(segments) >= QVersionNumber::fromString(change["in"].text()))
            continue;
        const QStringList with = change["with"].texts();
        const QStringList without = change["without"].texts();
        const QString beside = change["beside"].text();
        const bool affectsAll = with.isEmpty() && without.isEmpty() && beside.isEmpty();
        if (affectsAll || std::ranges::any_of(with, isGiven) || !std::ranges::all_of(without, isGiven)
            || (!beside.isEmpty() && use.file.contains(QRegularExpression(beside))))
            return change["what"].text();
    }
    return {};
}

} // namespace runboard
