#pragma once

#include "models/domain/base/result.h"
#include "models/domain/runs/testreport.h"

#include <QXmlStreamReader>

namespace runboard::testformats {

inline constexpr qsizetype longestMessage = 4000;

// `xml` is at the root element of a document that is known to be well-formed.
std::vector<TestCase> readJUnit(QXmlStreamReader &xml);
std::vector<TestCase> readCTest(QXmlStreamReader &xml);
std::vector<TestCase> readTrx(QXmlStreamReader &xml);
std::vector<TestCase> readNUnit(QXmlStreamReader &xml);

[[nodiscard]] Result<std::vector<TestCase>> readGoEvents(const QByteArray &bytes);

inline QString attributeOf(const QXmlStreamReader &xml, QStringView name)
{
    return xml.attributes().value(name.toString()).trimmed().toString();
}

inline QString elementText(QXmlStreamReader &xml)
{
    return xml.readElementText(QXmlStreamReader::IncludeChildElements).trimmed();
}

/// From "0.5", and from "0,5" and "1,000.5", which tools write in some locales.
std::optional<Milliseconds> fromSeconds(QString text);

} // namespace runboard::testformats
