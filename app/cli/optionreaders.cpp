#include "app/cli/optionreaders.h"

#include "models/analysis/cost/prices.h"

#include "models/domain/base/text.h"
#include <QRegularExpression>

namespace runboard {

namespace {

Done readTime(const QString &value, std::optional<Time> &time)
{
    const QString text = value.trimmed().toUpper();
    if (const auto ago = QRegularExpression(uR"(^(\d{1,5}) ?([HDW])$)"_s).match(text); ago.hasMatch()) {
        const Seconds unit = ago.captured(2) == u"H" ? 1h : Days(ago.captured(2) == u"D" ? 1 : 7);
        time = std::max(systemTime() - ago.captured(1).toInt() * unit, Time());
        return {};
    }
    // Only the ISO order: 01/02/2026 means different days to different people.
    const QDateTime moment = QDateTime::fromString(text, Qt::ISODate);
    if (!moment.isValid())
        return badUsage(
            Tr::tr(
                "“%1” is not a date. Write the year first, as in 2026-01-31 or 2026-01-31T09:00Z, or a time ago, as in 7d or 4w.")
                .arg(value));
    time = std::max(toTime(moment), Time());
    return {};
}

Done readNumber(const QString &value, std::optional<qint64> &number, const QString &complaint)
{
    bool isNumber = false;
    number = QString(value).remove(u'#').toLongLong(&isNumber);
    return isNumber ? Done() : badUsage(complaint.arg(value));
}

} // namespace

Done readSince(const QString &value, Options &options)
{
    return readTime(value, options.since);
}

Done readUntil(const QString &value, Options &options)
{
    return readTime(value, options.until);
}

Done readSize(const QString &value, Options &options)
{
    const auto match = QRegularExpression(uR"(^(\d{3,4})[xX×](\d{3,4})$)"_s).match(value);
    if (!match.hasMatch())
        return badUsage(Tr::tr("--size takes a width and a height, as in 1440x880."));
    options.size = QSize(match.captured(1).toInt(), match.captured(2).toInt());
    return {};
}

Done readRun(const QString &value, Options &options)
{
    return readNumber(value, options.runNumber, Tr::tr("--run takes a run's number, not “%1”."));
}

Done readPull(const QString &value, Options &options)
{
    return readNumber(value, options.pullRequest, Tr::tr("--pull takes a pull request's number, not “%1”."));
}

Done readJob(const QString &value, Options &options)
{
    return readNumber(
        value, options.job,
        Tr::tr("--job takes a job's id, not “%1”. It is in the job's address, and in “runboard why . --format json”."));
}

Done readLines(const QString &value, Options &options)
{
    const auto match = QRegularExpression(uR"(^(\d{1,9})(?:[-–:](\d{1,9}))?$)"_s).match(value.trimmed());
    options.lines = {match.captured(1).toInt(), match.captured(match.lastCapturedIndex()).toInt()};
    return options.lines->first > 0 && options.lines->second >= options.lines->first
        ? Done()
        : badUsage(Tr::tr("--lines takes the first and the last line, as in 120-180."));
}

Done readTimeout(const QString &value, Options &options)
{
    const auto match = QRegularExpression(uR"(^(\d{1,6}) ?([smh])$)"_s).match(value.trimmed().toLower());
    if (!match.hasMatch())
        return badUsage(Tr::tr("--timeout takes a time with its unit, as in 30s, 90m or 2h."));
    options.timeout = match.captured(1).toInt()
        * std::array<Seconds, 3>{1s, 1min, 1h}.at(size_t(u"smh"_s.indexOf(match.captured(2))));
    return {};
}

Done readDiff(const QString &value, Options &options)
{
    options.diff = value;
    return {};
}

Done readFailUnder(const QString &value, Options &options)
{
    options.failUnder = percentFromText(value);
    return options.failUnder ? Done()
                             : badUsage(Tr::tr("--fail-under takes a percentage from 0 to 100, not “%1”.").arg(value));
}

Done readPrice(const QString &value, Options &options)
{
    bool isNumber = false;
    const double price = value.section(u'=', -1).remove(u'$').toDouble(&isNumber);
    if (!value.contains(u'=') || !isNumber || qIsNaN(price) || price < 0 || price > Prices::highest)
        return badUsage(
            Tr::tr("--price takes a runner's labels and its dollars a minute, as in “self-hosted, gpu=0.05”."));
    options.prices.insert(Prices::keyOf(value.section(u'=', 0, -2)), price);
    return {};
}

Done readCoverageLimit(const QString &value, Options &options)
{
    options.coverageMegabytes = value.toInt();
    if (options.coverageMegabytes < 1 || options.coverageMegabytes > CoverageSettings::mostMegabytes)
        return badUsage(Tr::tr("--coverage-limit takes megabytes, from 1 to %1.").arg(CoverageSettings::mostMegabytes));
    return {};
}

QStringList codecovChoices()
{
    return {u"auto"_s, u"always"_s, u"never"_s};
}

Done readCodecov(const QString &value, Options &options)
{
    const qsizetype choice = codecovChoices().indexOf(value.toLower());
    options.codecov = choice < 0 ? CoverageSettings::Codecov::Always : CoverageSettings::Codecov(choice);
    if (choice < 0 && !value.contains(QRegularExpression(u"[.:]"_s)))
        return badUsage(Tr::tr("--codecov takes auto, always, never or a server's address."));
    return parseCodecovServer(choice < 0 ? value : QString()).map([&](const QUrl &server) {
        options.codecovServer = server;
    });
}

tl::unexpected<Error> badUsage(const QString &message)
{
    return failure(Error::Kind::BadInput, message);
}

} // namespace runboard
