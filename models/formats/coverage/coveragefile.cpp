#include "models/formats/coverage/coveragefile.h"

#include "models/domain/base/text.h"
#include "models/formats/archivereader.h"
#include "models/formats/coverage/readers.h"
#include "models/formats/coverage/reportplace.h"

#include <QRegularExpression>
#include <QTextStream>

namespace runboard {
namespace {

bool isArchive(const QByteArray &bytes)
{
    return bytes.startsWith("PK") || bytes.startsWith("\x1f\x8b") || bytes.mid(257, 5) == "ustar";
}

Done readAnyFormat(const QByteArray &bytes, ReportBuilder &builder)
{
    static const QRegularExpression lcov(uR"(\A((#|[A-Z]+:).*+\s++)*(TN|SF):)"_s);
    static const QRegularExpression go(uR"(\Amode: (set|count|atomic)\b)"_s);
    static const QRegularExpression xml(uR"(\A<(?!(?i:!doctype html|html)))"_s);
    const QString start = QTextStream(bytes).read(4096).trimmed();
    if (start.contains(lcov))
        return readLcov(bytes, builder);
    if (start.contains(go))
        return readGoProfile(bytes, builder);
    if (start.contains(xml))
        return readCoverageXml(bytes, builder);
    return failure(Error::Kind::NotFound,
                   start.isEmpty() ? Tr::tr("it is empty")
                                   : Tr::tr("line 1: it is not an LCOV, Cobertura, JaCoCo, Clover or Go report"));
}

/// Unpacking shares one allowance, which many small archives inside another could otherwise multiply.
class ReportFinder
{
public:
    ReportFinder(QString outerName, QString leg)
        : m_outerName(std::move(outerName))
        , m_leg(std::move(leg))
    {
    }

    /// Returns why it holds no report, where it is a file of another kind.
    std::optional<QString> search(const QByteArray &bytes, const QString &name, int archivesLeft)
    {
        if (isArchive(bytes)) {
            if (archivesLeft > 0)
                unpack(bytes, name, archivesLeft);
            return Tr::tr("it holds no LCOV, Cobertura, JaCoCo, Clover or Go report");
        }
        QString oddRecords;
        Result<CoverageReport> report = parseCoverage(bytes, &oddRecords);
        // An empty file is no report in particular, unless it is named like one.
        static const QRegularExpression reportName(uR"(/[^/]*\.(info|lcov|xml|out)$)"_s);
        const bool isEmptyReport = bytes.isEmpty() && name.contains(reportName);
        if (!report && report.error().kind == Error::Kind::NotFound && !isEmptyReport)
            return report.error().message;
        if (report)
            found.reports.push_back(withinModule(std::move(*report), name.sliced(m_outerName.size()), m_leg));
        else
            noteDamage(name, report.error());
        if (!oddRecords.isEmpty())
            found.notes.append(Tr::tr("%1: %2.").arg(name, oddRecords));
        return std::nullopt;
    }

    FoundReports found;

private:
    void unpack(const QByteArray &bytes, const QString &name, int archivesLeft)
    {
        const Done done = forEachArchivedFile(
            bytes, {},
            [this](const QString &path) { return mayBeCoverageReport(path) && m_unpacked <= maxUnpackedBytes; },
            [&](const QString &path, const QByteArray &contents) {
                m_unpacked += contents.size();
                search(contents, path.isEmpty() ? name : name + u'/' + path, archivesLeft - 1);
            },
            maxCoverageBytes);
        if (!done)
            noteDamage(name, done.error());
        else if (m_unpacked > maxUnpackedBytes && !std::exchange(m_saidTooLarge, true))
            noteDamage(
                name,
                {Error::Kind::BadInput, Tr::tr("unpacked, it is past the limit of %1 MB").arg(maxUnpackedBytes >> 20)});
    }

    void noteDamage(const QString &name, const Error &error)
    {
        found.damage.append(Tr::tr("%1: %2.").arg(name, error.message));
    }

    QString m_outerName;
    QString m_leg;
    qint64 m_unpacked = 0;
    bool m_saidTooLarge = false;
};

} // namespace

bool mayBeCoverageReport(const QString &path)
{
    static const QRegularExpression other(
        uR"((\.(html?|css|js|json|png|svg|gif|ico|woff2?|gc(no|da))|/)$|^__MACOSX/)"_s,
        QRegularExpression::CaseInsensitiveOption);
    return !path.contains(other);
}

Result<CoverageReport> parseCoverage(const QByteArray &bytes, QString *oddRecords)
{
    if (bytes.size() > maxCoverageBytes)
        return failure(Error::Kind::BadInput, Tr::tr("it is past the limit of %1 MB").arg(maxCoverageBytes >> 20));
    ReportBuilder builder;
    Result<CoverageReport> report = readAnyFormat(bytes, builder).and_then([&] { return builder.finish(); });
    if (report && oddRecords)
        *oddRecords = builder.oddRecords();
    return report;
}

Result<FoundReports> findCoverageReports(const QByteArray &bytes, const QString &name, const QString &leg)
{
    ReportFinder finder(name, leg);
    const std::optional<QString> whyNone = finder.search(bytes, name, 2);
    if (finder.found.reports.empty() && finder.found.damage.isEmpty())
        return failure(Error::Kind::NotFound, Tr::tr("%1: %2.").arg(name, whyNone.value_or(QString())));
    return std::move(finder.found);
}

} // namespace runboard
