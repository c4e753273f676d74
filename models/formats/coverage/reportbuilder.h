#pragma once

#include "models/domain/base/result.h"
#include "models/domain/codehost/coverage.h"

namespace runboard {

/// Gathers the lines that a reader finds, in any order and with any repeats, into a report.
class ReportBuilder
{
public:
    static constexpr qint64 highestLineNumber = 50'000'000;
    /// Counting repeats.
    static constexpr qint64 mostLines = 50'000'000;
    static constexpr size_t mostFiles = 500'000;

    /// `modules` are those of a `ReportedPath`.
    void startFile(const QString &path, const QStringList &modules = {});
    void endFile() { m_current = nullptr; }
    /// For formats that count a line's branches without naming them.
    void addLine(std::optional<qint64> number, bool ran, qint64 branches = 0, qint64 taken = 0);
    /// For formats that name them. `id` tells a branch from the others of its line.
    void addBranch(std::optional<qint64> line, quint32 id, bool taken);
    void addEstimate(std::optional<qint64> number, bool ran);

    /// Where in the report's text the next record stands.
    void moveToLine(qint64 line) { m_textLine = line; }
    void moveToNextLine() { ++m_textLine; }
    /// Counts a record that cannot be read.
    void passOver(const QString &cause);
    /// How many were passed over, and where and why the first was. Empty with none.
    QString oddRecords() const;

    [[nodiscard]] Done checkLimits() const;
    /// A report with no lines is an error: it is not 0%.
    [[nodiscard]] Result<CoverageReport> finish();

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

    bool admit(std::optional<qint64> line);
    static void attachBranches(File &file);

    std::map<QString, File> m_files;
    File *m_current = nullptr;
    qint64 m_admitted = 0;
    qint64 m_textLine = 0;
    qint64 m_oddCount = 0;
    QString m_firstOdd;
};

/// A line number, or absent if the text is none.
std::optional<qint64> wholeNumberIn(QStringView text);
/// Whether a count is above zero; absent if the text is no count. Counts pass 64 bits, and some tools write "1.5e+07".
std::optional<bool> countsAsRun(QStringView text);

} // namespace runboard
