#include "models/formats/junit.h"

#include "models/domain/text.h"

#include <QXmlStreamReader>

namespace runboard {
namespace {

constexpr qsizetype longestTestMessage = 4000;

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

} // namespace

QString testName(const QString &suite, const QString &name)
{
    return name.startsWith(suite) ? name : suite + u" › "_s + name;
}

Result<std::vector<TestCase>> parseJUnit(const QByteArray &xml)
{
    QXmlStreamReader reader(xml);
    if (!reader.readNextStartElement() || (reader.name() != u"testsuites" && reader.name() != u"testsuite"))
        return failure(Error::Kind::NotFound, Tr::tr("it is not a JUnit report"));
    std::vector<TestCase> tests;
    while (!reader.atEnd()) {
        if (reader.readNext() == QXmlStreamReader::StartElement && reader.name() == u"testcase")
            tests.push_back(readTestCase(reader));
    }
    if (reader.hasError())
        return failure(Error::Kind::BadInput,
                       Tr::tr("line %1: %2").arg(QString::number(reader.lineNumber()), reader.errorString()));
    return tests;
}

} // namespace runboard
