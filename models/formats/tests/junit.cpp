#include "models/formats/tests/readers.h"

#include "models/domain/base/text.h"

namespace runboard::testformats {

namespace {

TestCase readJUnitCase(QXmlStreamReader &xml, const QString &suite)
{
    using State = TestCase::State;
    static const QHash<QString, State> states{{u"error"_s, State::Error},
                                              {u"failure"_s, State::Failed},
                                              {u"flakyFailure"_s, State::Flaky},
                                              {u"flakyError"_s, State::Flaky},
                                              {u"skipped"_s, State::Skipped}};

    const QString className = attributeOf(xml, u"classname");
    TestCase test{.name = testName(className.isEmpty() ? suite : className, attributeOf(xml, u"name")),
                  .duration = fromSeconds(attributeOf(xml, u"time"))};
    if (const QString status = attributeOf(xml, u"status"); status == u"disabled" || status == u"notrun")
        test.state = State::Skipped;

    QString output;
    QString rerunMessage;
    while (xml.readNextStartElement()) {
        const QString element = xml.name().toString();
        const QString summary = attributeOf(xml, u"message");
        const QString text = elementText(xml);
        const auto message = [&] {
            return (text.startsWith(summary) ? text : summary + u'\n' + text).trimmed().left(longestMessage);
        };
        if (const State state = states.value(element, State::Passed); state < test.state) {
            test.state = state;
            test.message = message();
        } else if (element == u"rerunFailure" || element == u"rerunError") {
            rerunMessage = message();
        } else if (element == u"system-out") {
            output = text.right(longestMessage);
        }
    }
    // Surefire writes these only beside a last failure.
    if (test.state == State::Passed && !rerunMessage.isEmpty())
        test = {test.name, State::Flaky, rerunMessage, test.duration};
    // CTest says no more than this, and has the reason in the output.
    if (test.failed() && !output.isEmpty() && (test.message.isEmpty() || test.message == u"Failed"))
        test.message = output;
    return test;
}

} // namespace

std::vector<TestCase> readJUnit(QXmlStreamReader &xml)
{
    std::vector<TestCase> tests;
    QStringList suites;
    for (; !xml.atEnd(); xml.readNext()) {
        if (xml.name() == u"testsuite" && xml.isStartElement())
            suites.append(attributeOf(xml, u"name"));
        else if (xml.name() == u"testsuite")
            suites.removeLast();
        else if (xml.name() == u"testcase")
            tests.push_back(readJUnitCase(xml, suites.value(suites.size() - 1)));
    }
    return tests;
}

} // namespace runboard::testformats
