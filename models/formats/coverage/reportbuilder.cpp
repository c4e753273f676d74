#include "models/formats/coverage/reportbuilder.h"

#include "models/domain/base/text.h"
#include "models/formats/coverage/reportedpath.h"

namespace runboard {
namespace {

constexpr int branchBits = 16;

} // namespace

void ReportBuilder::startFile(const QString &path, const QStringList &modules)
{
    endFile();
    if (path.trimmed().isEmpty())
        return passOver(Tr::tr("a file has no name"));
    m_current = &m_files[ReportedPath{modules, normalCoveragePath(path)}.key()];
}

bool ReportBuilder::admit(std::optional<qint64> line)
{
    ++m_admitted;
    const bool isNumbered = line && *line <= highestLineNumber;
    if (!m_current)
        passOver(Tr::tr("a line belongs to no file"));
    else if (!isNumbered)
        passOver(Tr::tr("a line number is missing, or past the limit of %L1").arg(highestLineNumber));
    // Compilers put generated code on line 0.
    return m_current && isNumbered && *line > 0;
}

void ReportBuilder::addLine(std::optional<qint64> number, bool ran, qint64 branches, qint64 taken)
{
    // The missed ones take the lowest bits, so that merging keeps the best copy.
    const qint64 missed = ran ? std::clamp<qint64>(branches - taken, 0, branchBits) : 0;
    if (admit(number))
        m_current->lines.push_back({qint32(*number), quint16((1 << missed) - 1), ran, ran && branches > 0});
}

void ReportBuilder::addBranch(std::optional<qint64> line, quint32 id, bool taken)
{
    if (admit(line))
        m_current->branches.push_back({qint32(*line), id >> 1, taken});
}

void ReportBuilder::addEstimate(std::optional<qint64> number, bool ran)
{
    if (admit(number))
        m_current->lines.push_back(CoveredLine::estimate(qint32(*number), ran));
}

void ReportBuilder::passOver(const QString &cause)
{
    if (m_oddCount++ == 0)
        m_firstOdd = Tr::tr("line %1: %2").arg(QString::number(m_textLine), cause);
}

QString ReportBuilder::oddRecords() const
{
    if (m_oddCount == 0)
        return {};
    return Tr::tr("%n records were passed over (%1)", nullptr, int(m_oddCount)).arg(m_firstOdd);
}

Done ReportBuilder::checkLimits() const
{
    if (m_files.size() > mostFiles)
        return failure(Error::Kind::BadInput, Tr::tr("the report is past the limit of %L1 files").arg(mostFiles));
    if (m_admitted > mostLines)
        return failure(Error::Kind::BadInput, Tr::tr("the report is past the limit of %L1 lines").arg(mostLines));
    return {};
}

void ReportBuilder::attachBranches(File &file)
{
    // A copy that was taken comes first, and so speaks for its branch.
    std::ranges::sort(file.branches, {},
                      [](Branch branch) { return std::tuple(branch.line, quint32(branch.id), !branch.taken); });
    auto branch = file.branches.cbegin();
    for (CoveredLine &line : file.lines) {
        std::optional<quint32> previous;
        for (int place = 0; branch != file.branches.cend() && branch->line <= line.number; ++branch) {
            if (branch->line < line.number || !line.ran || std::exchange(previous, quint32(branch->id)) == branch->id)
                continue;
            line.hasBranches = true;
            line.missedBranches |= quint16(int(!branch->taken) << place++ % branchBits);
        }
    }
}

Result<CoverageReport> ReportBuilder::finish()
{
    CoverageReport report;
    for (auto &[path, stored] : m_files) {
        File file = std::move(stored);
        mergeRepeats(file.lines);
        attachBranches(file);
        if (!file.lines.empty())
            report.emplace_hint(report.end(), path, std::move(file.lines));
    }
    if (report.empty())
        return failure(Error::Kind::BadInput,
                       m_oddCount > 0 ? m_firstOdd : Tr::tr("the report lists no lines of code"));
    return report;
}

std::optional<qint64> wholeNumberIn(QStringView text)
{
    // Qt's own conversion goes through the locale, which took most of the time of reading a large report.
    constexpr qsizetype mostDigits = 18;
    qint64 number = 0;
    for (const QChar digit : text.left(mostDigits)) {
        if (digit < u'0' || digit > u'9')
            return std::nullopt;
        number = number * 10 + (digit.unicode() - u'0');
    }
    return text.isEmpty() || text.size() > mostDigits ? std::nullopt : std::optional(number);
}

std::optional<bool> countsAsRun(QStringView text)
{
    if (const std::optional<qint64> whole = wholeNumberIn(text))
        return *whole > 0;
    bool isNumber = false;
    const double count = text.toDouble(&isNumber);
    return isNumber ? std::optional(count > 0) : std::nullopt;
}

} // namespace runboard
