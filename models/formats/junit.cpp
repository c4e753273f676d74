#include "models/formats/junit.h"

#include "models/domain/text.h"
#include "models/formats/xmlrepair.h"

#include <QXmlStreamReader>

namespace runboard {
namespace {

constexpr qsizetype longestTestMessage = 4000;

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

TestCase readTestCase(QXmlStreamReader &xml)
{
    using State = TestCase::State;
    static const QHash<QString, State> states{{u"error"_s, State::Error},
                                              {u"failure"_s, State::Failed},
                                              {u"flakyFailure"_s, State::Flaky},
                                              {u"flakyError"_s, State::Flaky},
                                              {u"skipped"_s, State::Skipped}};

    const QXmlStreamAttributes attributes = xml.attributes();
    TestCase test{testName(attributes.value(u"classname"_s).toString().trimmed(),
                           attributes.value(u"name"_s).toString().trimmed())};
    if (const QStringView status = attributes.value(u"status"_s); status == u"disabled" || status == u"notrun")
        test.state = State::Skipped;

    QString output;
    while (xml.readNextStartElement()) {
        const QString element = xml.name().toString();
        const QString summary = xml.attributes().value(u"message"_s).toString().trimmed();
        const QString text =
            xml.readElementText(QXmlStreamReader::IncludeChildElements).trimmed().left(longestTestMessage);
        if (const State state = states.value(element, State::Passed); state < test.state) {
            test.state = state;
            test.message = text.contains(summary) ? text : (summary + u'\n' + text).trimmed().left(longestTestMessage);
        } else if (element == u"system-out") {
            output = text;
        }
    }
    // CTest leaves the failure empty, and has the reason in the output.
    if (test.state <= State::Failed && test.message.isEmpty())
        test.message = output;
    return test;
}

/// `scout` is at the start of `xml`, and is left where an error stopped it.
Result<std::vector<TestCase>> readJUnit(const QByteArray &xml, QXmlStreamReader &scout)
{
    bool declaresEntities = false;
    while (!scout.atEnd() && scout.readNext() != QXmlStreamReader::StartElement)
        declaresEntities = declaresEntities || !scout.entityDeclarations().isEmpty();
    if (scout.name() != u"testsuites" && scout.name() != u"testsuite")
        return failure(Error::Kind::NotFound, Tr::tr("it is not a JUnit report"));
    if (declaresEntities)
        return failure(Error::Kind::BadInput, Tr::tr("it declares XML entities, which are never loaded"));
    if (const Done checked = checkTestLimits(scout); !checked)
        return failure(checked.error());

    QXmlStreamReader reader(xml);
    std::vector<TestCase> tests;
    while (!reader.atEnd()) {
        if (reader.readNext() == QXmlStreamReader::StartElement && reader.name() == u"testcase")
            tests.push_back(readTestCase(reader));
    }
    return tests;
}

} // namespace

QString testName(const QString &suite, const QString &name)
{
    return name.startsWith(suite) ? name : suite + u" › "_s + name;
}

Result<std::vector<TestCase>> parseJUnit(const QByteArray &xml)
{
    QXmlStreamReader scout(xml);
    if (Result<std::vector<TestCase>> tests = readJUnit(xml, scout); tests || !scout.hasError())
        return tests;
    const QByteArray repaired = repairedXml(xml);
    QXmlStreamReader secondScout(repaired);
    return readJUnit(repaired, secondScout);
}

} // namespace runboard
