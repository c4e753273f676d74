#include "models/formats/coverage/readers.h"
#include "models/formats/coverage/reportedpath.h"
#include "models/formats/textlines.h"
#include "models/formats/xmlrepair.h"

#include <QBuffer>
#include <QRegularExpression>
#include <QXmlStreamReader>

namespace runboard {
namespace {

/// A line of gcovr's JaCoCo, which counts its branches but does not say whether it ran.
struct UncountedLine
{
    std::optional<qint64> number;
    qint64 branches = 0;
    qint64 taken = 0;
};

/// Shares a file's counter of lines among them. Where that leaves it open which ran, they are estimates.
void addUncountedLines(const std::vector<UncountedLine> &lines, qint64 covered, qint64 missed, ReportBuilder &builder)
{
    covered -= std::ranges::count_if(lines, [](const UncountedLine &line) { return line.taken > 0; });
    const bool isOpen = covered > 0 && missed > 0;
    for (const auto &[number, branches, taken] : lines) {
        if (isOpen && branches == 0)
            builder.addEstimate(number, covered-- > 0);
        else
            builder.addLine(number, taken > 0 || missed == 0, branches, taken);
    }
}

/// Cobertura's <source>s. With several, nothing says which holds a file, and two files may have one name.
class CoberturaSources
{
public:
    void add(const QString &source)
    {
        constexpr qsizetype mostModules = 64;
        if (source.isEmpty() || source == m_first)
            return;
        m_areSeveral = !m_first.isEmpty();
        if (!m_areSeveral)
            m_first = source;
        // "/ci/shop/src" may be "shop/src" or "src" in the repository.
        for (const QString &module :
             {moduleNameOf(source), moduleNameOf(normalCoveragePath(source).section(u'/', -1))}) {
            if (!module.isEmpty() && m_modules.size() < mostModules && !m_modules.contains(module))
                m_modules.insert(std::ranges::lower_bound(m_modules, module) - m_modules.begin(), module);
        }
    }

    ReportedPath place(const QString &file, const QString &package, const QString &className)
    {
        static const QRegularExpression absolute(uR"(^([A-Za-z]:)?[/\\])"_s);
        if (m_first.isEmpty() || file.isEmpty() || file.contains(absolute))
            return {{}, file};
        if (!m_areSeveral)
            return {{}, m_first + u'/' + file};
        // .NET's packages are named after their projects; Python's are folders below the source.
        const QString project = package.toCaseFolded();
        const bool namesSource = m_modules.contains(project) && !file.startsWith(package);
        QStringList modules = namesSource ? QStringList{project} : m_modules;
        // A file may have several classes, but each once, and all in one package.
        auto &copies = m_copies[{modules.value(0), file}];
        const int repeat = m_repeats[{file, package, className}]++;
        if (const size_t copy = copies.try_emplace({package, repeat}, copies.size()).first->second; copy > 0)
            modules.append(u"#%1"_s.arg(copy + 1));
        return {modules, file};
    }

private:
    QString m_first;
    bool m_areSeveral = false;
    QStringList m_modules;
    std::map<std::array<QString, 3>, int> m_repeats;
    std::map<std::pair<QString, QString>, std::map<std::pair<QString, int>, size_t>> m_copies;
};

/// The three formats share no element that holds lines, so one pass reads whichever it meets.
class CoverageXmlReader
{
public:
    CoverageXmlReader(const QByteArray &bytes, ReportBuilder &builder)
        : m_builder(builder)
    {
        // From a device Qt decodes a block at a time, and not the whole document at once.
        m_buffer.setData(bytes);
        m_buffer.open(QIODevice::ReadOnly);
        m_xml.setDevice(&m_buffer);
    }

    Done read()
    {
        while (!m_xml.atEnd()) {
            const QXmlStreamReader::TokenType token = m_xml.readNext();
            Done done;
            if (token == QXmlStreamReader::DTD)
                m_declaresEntities = !m_xml.entityDeclarations().isEmpty();
            else if (token == QXmlStreamReader::StartElement)
                done = enter();
            else if (token == QXmlStreamReader::EndElement)
                leave();
            if (!done)
                return done.error().kind == Error::Kind::NotFound
                    ? failure(done.error())
                    : failureAtLine(m_xml.lineNumber(), done.error().message);
        }
        if (m_xml.error() == QXmlStreamReader::PrematureEndOfDocumentError)
            return failureAtLine(m_xml.lineNumber(), Tr::tr("the XML ends early, so it is cut short"));
        if (m_xml.hasError())
            return failureAtLine(m_xml.lineNumber(), Tr::tr("the XML is malformed (%1)").arg(m_xml.errorString()));
        return {};
    }

    bool isMalformed() const { return m_xml.error() == QXmlStreamReader::NotWellFormedError; }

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
            m_sources.add(m_xml.readElementText().trimmed());
            return {};
        }
        m_open.append(name);
        m_attributes = m_xml.attributes();
        m_builder.moveToLine(m_xml.lineNumber());
        readElement(name);
        return m_builder.checkLimits();
    }

    void readElement(const QString &name)
    {
        if (name == u"line")
            readLine();
        else if (name == u"counter" && attribute(u"type") == u"LINE")
            readLineCounter();
        else if (name == u"group")
            m_groups.append(moduleNameOf(attribute(u"name").toString()));
        else if (name == u"package")
            m_package = attribute(u"name").toString();
        else if (name == u"class" && isInside(u"classes"))
            startFile(m_sources.place(attribute(u"filename").toString(), m_package, attribute(u"name").toString()));
        else if (name == u"class" && isInside(u"package"))
            m_gcovrPath = attribute(u"sourcefilename").toString();
        else if (name == u"sourcefile")
            startSourceFile(attribute(u"name").toString());
        else if (name == u"file")
            m_builder.startFile(attribute(attribute(u"path").isEmpty() ? u"name" : u"path").toString());
    }

    void leave()
    {
        const QString name = m_open.takeLast();
        if (name == u"group")
            m_groups.removeLast();
        if (name != u"sourcefile" && name != u"class")
            return;
        for (; !m_uncounted.empty(); m_uncounted.pop_back())
            m_builder.passOver(Tr::tr("a <line> has no count"));
        m_gcovrPath.clear();
    }

    void startFile(const ReportedPath &file) { m_builder.startFile(file.path, file.modules); }

    void startSourceFile(const QString &name)
    {
        const bool isInPackage = !m_package.isEmpty() && !name.isEmpty();
        QStringList groups = m_groups;
        groups.removeAll(QString());
        m_builder.startFile(isInPackage ? m_package + u'/' + name : name, groups);
        // gcovr writes a folder's slashes as dots.
        m_gcovrPath = isInPackage ? QString(m_package).replace(u'.', u'/') + u'/' + name : name;
    }

    void readLine()
    {
        if (isInside(u"file"))
            return readCloverLine();
        // Those under <methods> repeat the class's own.
        const bool isOfClass = isInside(u"lines") && isInside(u"class", 2);
        // Up to its version 8.3, gcovr put JaCoCo's lines where Cobertura has them.
        if (isInside(u"sourcefile") || (isOfClass && m_open.first() == u"report"))
            return readJacocoLine();
        if (!isOfClass)
            return;
        static const QRegularExpression fraction(uR"(\((\d+)\s*/\s*(\d+)\))"_s);
        const QRegularExpressionMatch match = fraction.match(attribute(u"condition-coverage").toString());
        addLine(u"number", attribute(u"hits"), match.capturedView(2).toInt(), match.capturedView(1).toInt());
    }

    void readJacocoLine()
    {
        const qint64 branches = count(u"mb") + count(u"cb");
        if (attribute(u"ci").isEmpty() && attribute(u"mi").isEmpty())
            return m_uncounted.push_back({wholeNumberIn(attribute(u"nr")), branches, count(u"cb")});
        m_gcovrPath.clear();
        addLine(u"nr", attribute(u"ci").isEmpty() ? u"0" : attribute(u"ci"), branches, count(u"cb"));
    }

    void readLineCounter()
    {
        if (m_uncounted.empty() || m_gcovrPath.isEmpty() || count(u"covered") + count(u"missed") == 0)
            return;
        m_builder.startFile(m_gcovrPath);
        addUncountedLines(std::exchange(m_uncounted, {}), count(u"covered"), count(u"missed"), m_builder);
    }

    void readCloverLine()
    {
        if (attribute(u"type") != u"cond")
            return addLine(u"num", attribute(u"count"));
        const qint64 whenTrue = count(u"truecount");
        const qint64 whenFalse = count(u"falsecount");
        // With a count, istanbul gives the branches taken and not taken; without, OpenClover gives each arm's runs.
        if (!attribute(u"count").isEmpty())
            return addLine(u"num", attribute(u"count"), whenTrue + whenFalse, whenTrue);
        const int arms = int(whenTrue > 0) + int(whenFalse > 0);
        m_builder.addLine(wholeNumberIn(attribute(u"num")), arms > 0, 2, arms);
    }

    void addLine(QStringView numberAttribute, QStringView runs, qint64 branches = 0, qint64 taken = 0)
    {
        if (const std::optional<bool> ran = countsAsRun(runs))
            m_builder.addLine(wholeNumberIn(attribute(numberAttribute)), *ran, branches, taken);
        else
            m_builder.passOver(Tr::tr("a <line> has no count"));
    }

    ReportBuilder &m_builder;
    QBuffer m_buffer;
    QXmlStreamReader m_xml;
    QXmlStreamAttributes m_attributes;
    QStringList m_open;
    CoberturaSources m_sources;
    QStringList m_groups;
    QString m_package;
    /// The open file's path if gcovr wrote it; empty once a line with a count shows otherwise.
    QString m_gcovrPath;
    std::vector<UncountedLine> m_uncounted;
    bool m_declaresEntities = false;
};

} // namespace

Done readCoverageXml(const QByteArray &bytes, ReportBuilder &builder)
{
    CoverageXmlReader reader(bytes, builder);
    if (Done done = reader.read(); done || !reader.isMalformed())
        return done;
    builder = ReportBuilder();
    return CoverageXmlReader(repairedXml(bytes), builder).read();
}

} // namespace runboard
