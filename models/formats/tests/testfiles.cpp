#include "models/formats/tests/testfiles.h"

#include "models/domain/base/text.h"
#include "models/formats/archivereader.h"
#include "models/formats/tests/readers.h"
#include "models/formats/xmlrepair.h"

#include <QRegularExpression>
#include <QSet>
#include <QTextStream>

namespace runboard {

std::optional<Milliseconds> testformats::fromSeconds(QString text)
{
    bool isNumber = false;
    const double seconds = (text.contains(u'.') ? text.remove(u',') : text.replace(u',', u'.')).toDouble(&isNumber);
    return isNumber ? millisecondsOf(seconds) : std::nullopt;
}

namespace {

constexpr int deepestTestNesting = 64;
constexpr qint64 mostTestElements = 2'000'000;

/// Qt reads an element's text recursively, so this looks first. `xml` is at the root element.
Done checkTestLimits(QXmlStreamReader &xml)
{
    int depth = 1;
    for (qint64 elements = 0; !xml.atEnd();) {
        const QXmlStreamReader::TokenType token = xml.readNext();
        depth += int(token == QXmlStreamReader::StartElement) - int(token == QXmlStreamReader::EndElement);
        elements += int(token == QXmlStreamReader::StartElement);
        if (depth > deepestTestNesting || elements > mostTestElements)
            return failure(Error::Kind::BadInput,
                           Tr::tr("it is past the limit of %1 levels or %2 elements")
                               .arg(numberText(deepestTestNesting), numberText(mostTestElements)));
    }
    if (xml.hasError())
        return failure(Error::Kind::BadInput,
                       Tr::tr("line %1: %2").arg(QString::number(xml.lineNumber()), xml.errorString()));
    return {};
}

/// `scout` is at the start of `bytes`, and is left where an error stopped it.
Result<std::vector<TestCase>> readTestXml(const QByteArray &bytes, QXmlStreamReader &scout)
{
    using namespace testformats;
    static const QHash<QString, decltype(&readJUnit)> readers{
        {u"testsuites"_s, readJUnit}, {u"testsuite"_s, readJUnit}, {u"Site"_s, readCTest},
        {u"TestRun"_s, readTrx},      {u"test-run"_s, readNUnit},  {u"test-suite"_s, readNUnit}};
    static const QHash<QString, QString> unread{{u"test-results"_s, u"NUnit 2"_s}, {u"assemblies"_s, u"xUnit.net"_s}};

    bool declaresEntities = false;
    while (!scout.atEnd() && scout.readNext() != QXmlStreamReader::StartElement)
        declaresEntities = declaresEntities || !scout.entityDeclarations().isEmpty();
    const QString root = scout.name().toString();
    if (unread.contains(root))
        return failure(Error::Kind::BadInput,
                       Tr::tr("reports of %1 are not read; TRX and JUnit are").arg(unread.value(root)));
    if (!readers.contains(root))
        return failure(Error::Kind::NotFound, Tr::tr("it is not a test report"));
    if (declaresEntities)
        return failure(Error::Kind::BadInput, Tr::tr("it declares XML entities, which are never loaded"));
    return checkTestLimits(scout).map([&] {
        QXmlStreamReader xml(bytes);
        xml.readNextStartElement();
        return readers.value(root)(xml);
    });
}

QString folderOf(const TestReport &report)
{
    return report.origin.path.section(u'/', 0, -2);
}

/// Maven and Gradle write a file for each class. A few files, or files with the same tests, may each be of another job.
std::vector<TestReport> joinedByFolder(std::vector<TestReport> reports)
{
    constexpr int mostFilesKeptApart = 20;
    QHash<QString, int> fileCounts;
    for (const TestReport &report : reports)
        ++fileCounts[folderOf(report)];
    std::ranges::stable_sort(reports, {}, folderOf);

    std::vector<TestReport> joined;
    QSet<QString> names;
    for (TestReport &report : reports) {
        const auto isKnown = [&](const TestCase &test) { return names.contains(test.name); };
        const bool joins = !joined.empty() && folderOf(joined.back()) == folderOf(report)
            && fileCounts.value(folderOf(report)) > mostFilesKeptApart && std::ranges::none_of(report.tests, isKnown);
        if (!joins)
            names.clear();
        for (const TestCase &test : report.tests)
            names.insert(test.name);
        if (joins) {
            std::ranges::move(report.tests, std::back_inserter(joined.back().tests));
            joined.back().origin.path = folderOf(report) + u'/';
        } else {
            joined.push_back(std::move(report));
        }
    }
    return joined;
}

} // namespace

Result<std::vector<TestCase>> parseTestFile(const QByteArray &bytes)
{
    static const QRegularExpression goEvent(
        uR"re(^\s*\{.*"Action": ?"(start|run|output|pass|fail|skip|build-\w+)")re"_s,
        QRegularExpression::MultilineOption);
    if (const QString start = QTextStream(bytes).read(1 << 16); !QStringView(start).trimmed().startsWith(u'<'))
        return start.contains(goEvent) ? testformats::readGoEvents(bytes)
                                       : failure(Error::Kind::NotFound, Tr::tr("it is not a test report"));

    QXmlStreamReader scout(bytes);
    if (Result<std::vector<TestCase>> tests = readTestXml(bytes, scout); tests || !scout.hasError())
        return tests;
    const QByteArray repaired = repairedXml(bytes);
    QXmlStreamReader secondScout(repaired);
    return readTestXml(repaired, secondScout);
}

std::vector<TestReport> testReportsIn(const QByteArray &bytes, const ReportOrigin &artifact)
{
    static const QRegularExpression extension(uR"(\.(xml|trx|json|jsonl|ndjson)$)"_s,
                                              QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression reportName(u"test|unit|result|report"_s, QRegularExpression::CaseInsensitiveOption);
    std::vector<TestReport> reports;
    std::vector<TestReport> unreadable;
    const auto read = [&](const QString &path, const QByteArray &contents) {
        const bool isBlank = path.contains(reportName) && QByteArrayView(contents).trimmed().isEmpty();
        Result<std::vector<TestCase>> tests =
            isBlank ? failure(Error::Kind::BadInput, Tr::tr("it is empty")) : parseTestFile(contents);
        if (tests ? tests->empty() : tests.error().kind == Error::Kind::NotFound)
            return;
        TestReport &report = tests ? reports.emplace_back(TestReport{artifact, std::move(*tests)})
                                   : unreadable.emplace_back(TestReport{artifact, {}, tests.error().message});
        report.origin.path = path == artifact.name ? QString() : path;
    };
    if (const Done whole = forEachArchivedFile(
            bytes, artifact.name, [](const QString &path) { return path.contains(extension); }, read);
        !whole)
        unreadable.push_back({artifact, {}, whole.error().message});
    reports = joinedByFolder(std::move(reports));
    std::ranges::move(unreadable, std::back_inserter(reports));
    return reports;
}

} // namespace runboard
