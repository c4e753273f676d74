#include "models/formats/coverage/reportbuilder.h"

#include "models/domain/text.h"

#include <QDir>
#include <QRegularExpression>

namespace runboard {
namespace {

constexpr int branchBits = 16;

} // namespace

QString normalCoveragePath(QString path)
{
    static const QRegularExpression workspace(
        uR"(^(?:(?:.*?/_?work|/__w|[A-Za-z]:/a)/([^/]+)/\1|/github/workspace)/)"_s);
    return QDir::cleanPath(path.replace(u'\\', u'/').trimmed()).remove(workspace);
}

Done ReportBuilder::startFile(const QString &path)
{
    if (path.trimmed().isEmpty())
        return failure(Error::Kind::BadInput, Tr::tr("a file has no name"));
    if (m_files.size() >= mostFiles)
        return failure(Error::Kind::BadInput, Tr::tr("the report is past the limit of %L1 files").arg(mostFiles));
    m_current = &m_files[normalCoveragePath(path)];
    return {};
}

Done ReportBuilder::admit(std::optional<qint64> line)
{
    if (!m_current)
        return failure(Error::Kind::BadInput, Tr::tr("a line belongs to no file"));
    if (!line || *line > highestLineNumber)
        return failure(Error::Kind::BadInput,
                       Tr::tr("a line number is missing, or past the limit of %L1").arg(highestLineNumber));
    if (++m_admitted > mostLines)
        return failure(Error::Kind::BadInput, Tr::tr("the report is past the limit of %L1 lines").arg(mostLines));
    return {};
}

Done ReportBuilder::addLine(std::optional<qint64> number, bool ran, qint64 branches, qint64 taken)
{
    Done admitted = admit(number);
    // Compilers put generated code on line 0.
    if (!admitted || *number == 0)
        return admitted;
    // The missed ones take the lowest bits, so that merging keeps the best copy.
    const qint64 missed = ran ? std::clamp<qint64>(branches - taken, 0, branchBits) : 0;
    m_current->lines.push_back({qint32(*number), quint16((1 << missed) - 1), ran, ran && branches > 0});
    return {};
}

Done ReportBuilder::addBranch(std::optional<qint64> line, quint32 id, bool taken)
{
    return admit(line).map([&] { m_current->branches.push_back({qint32(*line), id >> 1, taken}); });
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

Result<CoverageReport> ReportBuilder::finish() &&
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
        return failure(Error::Kind::BadInput, Tr::tr("the report lists no lines of code"));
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
