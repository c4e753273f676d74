#pragma once

#include "models/domain/coverage.h"
#include "models/domain/result.h"

namespace runboard {

/// With forward slashes, without "./", and without the folder that a CI runner checks the project out to.
QString normalCoveragePath(QString path);

/// Gathers the lines that a reader finds, in any order and with any repeats, into a report.
class ReportBuilder
{
public:
    static constexpr qint64 highestLineNumber = 50'000'000;
    /// Counting repeats.
    static constexpr qint64 mostLines = 50'000'000;
    static constexpr size_t mostFiles = 500'000;

    [[nodiscard]] Done startFile(const QString &path);
    /// For formats that count a line's branches without naming them.
    [[nodiscard]] Done addLine(std::optional<qint64> number, bool ran, qint64 branches = 0, qint64 taken = 0);
    /// For formats that name them. `id` tells a branch from the others of its line.
    [[nodiscard]] Done addBranch(std::optional<qint64> line, quint32 id, bool taken);

    /// A report with no lines is an error: it is not 0%.
    [[nodiscard]] Result<CoverageReport> finish() &&;

private:
    struct Branch
    {
        qint32 line;
        quint32 id : 31;
        quint32 taken : 1;
    };

    struct File
    {
        CoveredLines lines;
        std::vector<Branch> branches;
    };

    Done admit(std::optional<qint64> line);
    static void attachBranches(File &file);

    std::map<QString, File> m_files;
    File *m_current = nullptr;
    qint64 m_admitted = 0;
};

/// A line number, or absent if the text is none.
std::optional<qint64> wholeNumberIn(QStringView text);
/// Whether a count is above zero; absent if the text is no count. Counts pass 64 bits, and some tools write "1.5e+07".
std::optional<bool> countsAsRun(QStringView text);

} // namespace runboard
