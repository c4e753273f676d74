#include "models/domain/base/text.h"
#include "models/formats/tests/readers.h"

namespace runboard::testformats {

namespace {

struct TrxResult
{
    TestCase test;
    QString definition;
};

/// From "00:01:02.5000000".
std::optional<Milliseconds> trxDuration(const QString &text)
{
    const QStringList parts = text.split(u':');
    const std::optional<Milliseconds> seconds = parts.size() == 3 ? fromSeconds(parts[2]) : std::nullopt;
    return seconds ? std::optional(parts[0].toShort() * 1h + parts[1].toShort() * 1min + *seconds) : std::nullopt;
}

void readTrxResult(QXmlStreamReader &xml, std::vector<TrxResult> &results)
{
    using State = TestCase::State;
    static const QHash<QString, State> states{{u"Passed"_s, State::Passed},  {u"PassedButRunAborted"_s, State::Passed},
                                              {u"Warning"_s, State::Passed}, {u"Completed"_s, State::Passed},
                                              {u"Failed"_s, State::Failed},  {u"Error"_s, State::Error},
                                              {u"Timeout"_s, State::Error},  {u"Aborted"_s, State::Error}};

    // The schema's default, which is left out, is an error.
    const QString outcome = attributeOf(xml, u"outcome");
    TrxResult own{{.name = attributeOf(xml, u"testName"),
                   .state = outcome.isEmpty() ? State::Error : states.value(outcome, State::Skipped),
                   .duration = trxDuration(attributeOf(xml, u"duration"))},
                  attributeOf(xml, u"testId")};
    const auto first = std::ssize(results);
    QStringList message;
    while (xml.readNext() != QXmlStreamReader::EndElement || xml.name() != u"UnitTestResult") {
        if (xml.name() == u"UnitTestResult")
            readTrxResult(xml, results);
        else if (xml.name() == u"Message" || xml.name() == u"StackTrace")
            message.append(elementText(xml));
    }
    own.test.message = message.join(u'\n').left(longestMessage);
    // A test with rows of data counts as its rows.
    const bool hasFailedRow =
        std::any_of(results.begin() + first, results.end(), [](const TrxResult &row) { return row.test.failed(); });
    if (first == std::ssize(results) || (own.test.failed() && !hasFailedRow))
        results.push_back(std::move(own));
}

TestCase readNUnitCase(QXmlStreamReader &xml)
{
    using State = TestCase::State;
    const QString result = attributeOf(xml, u"result");
    const QString fullName = attributeOf(xml, u"fullname");
    TestCase test{.name = fullName.isEmpty() ? testName(attributeOf(xml, u"classname"), attributeOf(xml, u"name"))
                                             : fullName,
                  .duration = fromSeconds(attributeOf(xml, u"duration"))};
    if (result == u"Failed")
        test.state = attributeOf(xml, u"label").isEmpty() ? State::Failed : State::Error;
    else if (result != u"Passed" && result != u"Warning")
        test.state = State::Skipped;

    QStringList message;
    while (xml.readNextStartElement()) {
        if (xml.name() != u"failure") {
            xml.skipCurrentElement();
            continue;
        }
        while (xml.readNextStartElement())
            message.append(elementText(xml));
    }
    test.message = message.join(u'\n').left(longestMessage);
    return test;
}

} // namespace

std::vector<TestCase> readTrx(QXmlStreamReader &xml)
{
    std::vector<TrxResult> results;
    QHash<QString, QString> classes;
    QStringList runErrors;
    QString definition;
    while (!xml.atEnd()) {
        if (xml.readNext() != QXmlStreamReader::StartElement)
            continue;
        if (xml.name() == u"UnitTestResult")
            readTrxResult(xml, results);
        else if (xml.name() == u"RunInfo" && attributeOf(xml, u"outcome") == u"Error")
            runErrors.append(xml.readElementText(QXmlStreamReader::IncludeChildElements).trimmed());
        else if (xml.name() == u"UnitTest")
            definition = attributeOf(xml, u"id");
        else if (xml.name() == u"TestMethod")
            classes.insert(definition, attributeOf(xml, u"className").section(u", "_s, 0, 0));
    }
    std::vector<TestCase> tests;
    tests.reserve(results.size());
    for (TrxResult &result : results) {
        result.test.name = testName(classes.value(result.definition), result.test.name);
        tests.push_back(std::move(result.test));
    }
    // xUnit repeats each failing test there. Anything else has stopped the run, as a crash of the test host does.
    runErrors.removeIf([](const QString &text) { return text.endsWith(u"[FAIL]"); });
    if (!runErrors.isEmpty())
        tests.push_back({u"(test run)"_s, TestCase::State::Error, runErrors.join(u'\n').left(longestMessage)});
    return tests;
}

std::vector<TestCase> readNUnit(QXmlStreamReader &xml)
{
    std::vector<TestCase> tests;
    while (!xml.atEnd()) {
        if (xml.readNext() == QXmlStreamReader::StartElement && xml.name() == u"test-case")
            tests.push_back(readNUnitCase(xml));
    }
    return tests;
}

} // namespace runboard::testformats
