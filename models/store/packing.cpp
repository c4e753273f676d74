#include "models/store/packing.h"

#include "models/domain/base/text.h"

#include "models/formats/secrets.h"
#include <QCborArray>
#include <QCborValue>

namespace runboard::packing {
namespace {

QCborValue secondsAfter(Time origin, std::optional<Time> time)
{
    return time ? QCborValue(qint64((*time - origin).count())) : QCborValue(nullptr);
}

std::optional<Time> timeAfter(Time origin, const QCborValue &seconds)
{
    return seconds.isInteger() ? std::optional(origin + Seconds(seconds.toInteger())) : std::nullopt;
}

} // namespace

QByteArray packSteps(const Job &job, TextWriter &idOf)
{
    const Time origin = job.started.value_or(Time());
    QCborArray rows;
    for (const Step &step : job.steps) {
        rows.append(QCborArray{step.number, idOf(step.name), idOf(step.status.raw), secondsAfter(origin, step.started),
                               secondsAfter(step.started.value_or(origin), step.completed)});
    }
    return rows.toCborValue().toCbor();
}

std::vector<Step> unpackSteps(const QByteArray &bytes, const Job &job, TextReader &textOf)
{
    const Time origin = job.started.value_or(Time());
    const QCborArray rows = QCborValue::fromCbor(bytes).toArray();
    std::vector<Step> steps;
    for (const QCborValue row : rows) {
        const std::optional<Time> started = timeAfter(origin, row[3]);
        steps.push_back({int(row[0].toInteger()),
                         textOf(row[1].toInteger()),
                         {textOf(row[2].toInteger())},
                         started,
                         timeAfter(started.value_or(origin), row[4])});
    }
    return steps;
}

QByteArray packAnnotations(const QList<Annotation> &annotations, TextWriter &idOf)
{
    QCborArray rows;
    for (const Annotation &annotation : annotations) {
        rows.append(QCborArray{int(annotation.level), idOf(withoutSecrets(annotation.message)),
                               idOf(withoutSecrets(annotation.title)), idOf(annotation.path),
                               annotation.line ? QCborValue(*annotation.line) : QCborValue(nullptr)});
    }
    return rows.toCborValue().toCbor();
}

QList<Annotation> unpackAnnotations(const QByteArray &bytes, TextReader &textOf)
{
    const QCborArray rows = QCborValue::fromCbor(bytes).toArray();
    QList<Annotation> annotations;
    for (const QCborValue row : rows) {
        annotations.append({Annotation::Level(row[0].toInteger()), textOf(row[1].toInteger()),
                            textOf(row[2].toInteger()), textOf(row[3].toInteger()),
                            row[4].isInteger() ? std::optional(int(row[4].toInteger())) : std::nullopt});
    }
    return annotations;
}

QString urlPattern(QString url, const Link &link)
{
    if (link.job)
        url.replace(u'/' + QString::number(qint64(*link.job)), u"/{job}"_s);
    return url.replace(u'/' + link.run.value, u"/{run}"_s);
}

QString expandUrl(QString pattern, const Link &link)
{
    if (link.job)
        pattern.replace(u"{job}"_s, QString::number(qint64(*link.job)));
    return pattern.replace(u"{run}"_s, link.run.value);
}

} // namespace runboard::packing
