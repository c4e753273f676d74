#include "models/formats/tests/readers.h"

#include "models/domain/text.h"

namespace runboard::testformats {

namespace {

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
