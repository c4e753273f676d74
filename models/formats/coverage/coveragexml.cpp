#include "models/formats/coverage/readers.h"
#include "models/formats/coverage/reportbuilder.h"
#include "models/formats/textlines.h"

#include <QBuffer>
#include <QRegularExpression>
#include <QXmlStreamReader>

namespace runboard {
namespace {

/// The three formats share no element that holds lines, so one pass reads whichever it meets.
class CoverageXmlReader
{
public:
    explicit CoverageXmlReader(QIODevice &device)
        : m_xml(&device)
    {
    }

    Result<CoverageReport> read()
    {
        while (!m_xml.atEnd()) {
            const QXmlStreamReader::TokenType token = m_xml.readNext();
            Done done;
            if (token == QXmlStreamReader::DTD)
                m_declaresEntities = !m_xml.entityDeclarations().isEmpty();
            else if (token == QXmlStreamReader::StartElement)
                done = enter();
            else if (token == QXmlStreamReader::EndElement)
                m_open.removeLast();
            if (!done)
                return done.error().kind == Error::Kind::NotFound
                    ? failure(done.error())
                    : failureAtLine(m_xml.lineNumber(), done.error().message);
        }
        if (m_xml.error() == QXmlStreamReader::PrematureEndOfDocumentError)
            return failureAtLine(m_xml.lineNumber(), Tr::tr("the XML ends early, so it is cut short"));
        if (m_xml.hasError())
            return failureAtLine(m_xml.lineNumber(), Tr::tr("the XML is malformed (%1)").arg(m_xml.errorString()));
        return std::move(m_builder).finish();
    }

private:
    static constexpr qsizetype deepestNesting = 64;

    QStringView attribute(QStringView name) const { return m_attributes.value(name.toString()); }
    /// Capped, so that two can be added.
    qint64 count(QStringView name) const
    {
        return std::min<qint64>(wholeNumberIn(attribute(name)).value_or(0), INT_MAX);
    }
    bool isInside(QStringView parent, qsizetype levelsUp = 1) const
    {
        return m_open.value(m_open.size() - 1 - levelsUp) == parent;
    }

    Done enter()
    {
        const QString name = m_xml.name().toString();
        if (m_open.isEmpty() && name != u"coverage" && name != u"report")
            return failure(Error::Kind::NotFound,
                           Tr::tr("line %1: it is XML, but <%2> begins no Cobertura, JaCoCo or Clover report")
                               .arg(QString::number(m_xml.lineNumber()), shortened(name, 40)));
        if (m_declaresEntities)
            return failure(Error::Kind::BadInput, Tr::tr("it declares XML entities, which are never loaded"));
        if (m_open.size() == deepestNesting)
            return failure(Error::Kind::BadInput, Tr::tr("it is past the limit of %1 levels").arg(deepestNesting));
        if (name == u"source") {
            m_sources.append(m_xml.readElementText().trimmed());
            return {};
        }
        m_open.append(name);
        m_attributes = m_xml.attributes();

        if (name == u"line")
            return readLine();
        if (name == u"package")
            m_package = attribute(u"name").toString();
        if (name == u"class" && isInside(u"classes"))
            return m_builder.startFile(coberturaPath());
        if (name == u"sourcefile")
            return m_builder.startFile((m_package.isEmpty() ? QString() : m_package + u'/')
                                       + attribute(u"name").toString());
        if (name == u"file")
            return m_builder.startFile(attribute(attribute(u"path").isEmpty() ? u"name" : u"path").toString());
        return {};
    }

    /// With several sources, nothing says which holds the file, so matching by suffix is left to do it.
    QString coberturaPath() const
    {
        static const QRegularExpression absolute(uR"(^([A-Za-z]:)?[/\\])"_s);
        const QString file = attribute(u"filename").toString();
        const bool joins = m_sources.size() == 1 && !m_sources.first().isEmpty() && !file.isEmpty();
        return joins && !file.contains(absolute) ? m_sources.first() + u'/' + file : file;
    }

    Done readLine()
    {
        if (isInside(u"sourcefile"))
            return addLine(u"nr", attribute(u"ci"), count(u"mb") + count(u"cb"), count(u"cb"));
        if (isInside(u"file"))
            return readCloverLine();
        // Those under <methods> repeat the class's own.
        if (!isInside(u"lines") || !isInside(u"class", 2))
            return {};
        static const QRegularExpression fraction(uR"(\((\d+)\s*/\s*(\d+)\))"_s);
        const QRegularExpressionMatch match = fraction.match(attribute(u"condition-coverage").toString());
        return addLine(u"number", attribute(u"hits"), match.capturedView(2).toInt(), match.capturedView(1).toInt());
    }

    Done readCloverLine()
    {
        if (attribute(u"type") != u"cond")
            return addLine(u"num", attribute(u"count"));
        const qint64 whenTrue = count(u"truecount");
        const qint64 whenFalse = count(u"falsecount");
        // With a count, istanbul gives the branches taken and not taken; without, OpenClover gives each arm's runs.
        if (!attribute(u"count").isEmpty())
            return addLine(u"num", attribute(u"count"), whenTrue + whenFalse, whenTrue);
        const int arms = int(whenTrue > 0) + int(whenFalse > 0);
        return m_builder.addLine(wholeNumberIn(attribute(u"num")), arms > 0, 2, arms);
    }

    Done addLine(QStringView numberAttribute, QStringView runs, qint64 branches = 0, qint64 taken = 0)
    {
        const std::optional<bool> ran = countsAsRun(runs);
        if (!ran)
            return failure(Error::Kind::BadInput, Tr::tr("a <line> has no count"));
        return m_builder.addLine(wholeNumberIn(attribute(numberAttribute)), *ran, branches, taken);
    }

    QXmlStreamReader m_xml;
    QXmlStreamAttributes m_attributes;
    ReportBuilder m_builder;
    QStringList m_open;
    QStringList m_sources;
    QString m_package;
    bool m_declaresEntities = false;
};

} // namespace

Result<CoverageReport> parseCoverageXml(const QByteArray &bytes)
{
    // From a device Qt decodes a block at a time, and not the whole document at once.
    QBuffer buffer;
    buffer.setData(bytes);
    buffer.open(QIODevice::ReadOnly);
    return CoverageXmlReader(buffer).read();
}

} // namespace runboard
