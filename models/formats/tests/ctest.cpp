#include "models/formats/tests/readers.h"

#include "models/domain/base/text.h"

namespace runboard::testformats {

namespace {

/// CTest deflates the output unless it is told not to.
QString ctestValue(QXmlStreamReader &xml)
{
    constexpr qsizetype mostDeflatedBytes = qsizetype(64) << 10;
    QString value;
    while (xml.readNextStartElement()) {
        const bool isEncoded = attributeOf(xml, u"encoding") == u"base64";
        const bool isDeflated = !attributeOf(xml, u"compression").isEmpty();
        value = elementText(xml);
        if (!isEncoded)
            continue;
        const QByteArray bytes = QByteArray::fromBase64(value.toLatin1());
        value = QString::fromUtf8(!isDeflated                             ? bytes
                                      : bytes.size() <= mostDeflatedBytes ? qUncompress(QByteArray(4, 0) + bytes)
                                                                          : QByteArray());
    }
    return value.trimmed();
}

TestCase readCTestCase(QXmlStreamReader &xml)
{
    using State = TestCase::State;
    const QString status = attributeOf(xml, u"Status");
    TestCase test{.state = status == u"passed" ? State::Passed : State::Failed};
    QHash<QString, QString> measurements;
    while (xml.readNextStartElement()) {
        if (xml.name() == u"Name") {
            test.name = elementText(xml);
        } else if (xml.name() != u"Results") {
            xml.skipCurrentElement();
        } else {
            while (xml.readNextStartElement()) {
                const QString name = attributeOf(xml, u"name");
                if (name == u"Execution Time"
                    || (test.failed() && (name.isEmpty() || name == u"Exit Code" || name == u"Completion Status")))
                    measurements.insert(name, ctestValue(xml));
                else
                    xml.skipCurrentElement();
            }
        }
    }
    test.duration = fromSeconds(measurements.value(u"Execution Time"_s));
    QString reason = measurements.value(u"Exit Code"_s);
    // A test whose program or fixture is missing has not run either, and CTest counts it as a failure.
    if (status == u"notrun") {
        reason = measurements.value(u"Completion Status"_s);
        test.state =
            reason.isEmpty() || reason == u"Disabled" || reason.startsWith(u"SKIP") ? State::Skipped : State::Error;
    }
    const QString output = measurements.value({}).right(longestMessage);
    if (test.failed())
        test.message = (reason == u"Failed" && !output.isEmpty() ? output : reason + u'\n' + output).trimmed();
    return test;
}

} // namespace

std::vector<TestCase> readCTest(QXmlStreamReader &xml)
{
    std::vector<TestCase> tests;
    while (!xml.atEnd()) {
        // Those in the list of names have no status.
        if (xml.readNext() == QXmlStreamReader::StartElement && xml.name() == u"Test"
            && !attributeOf(xml, u"Status").isEmpty())
            tests.push_back(readCTestCase(xml));
    }
    return tests;
}

} // namespace runboard::testformats
