#pragma once

#include "models/analysis/errors/errorrules.h"
#include "models/formats/log.h"

namespace runboard {

/// What one row of the rules has read from a log: the line that matched, and those that belong to it.
struct LogBlock
{
    const ErrorRule *rule = nullptr;
    int line = 0;
    /// All that it was read from.
    std::vector<int> lines;
    QStringList text;
    QString test;
    /// Empty if the block says no more than that a test failed.
    QString cause;
    QString path;
    std::optional<int> lineInFile;
    /// What `test` was before its package was put in front.
    QString ownName;
    /// The lines that are compared, but not shown.
    QStringList more;

    ErrorRule::Kind kind() const { return rule->kind; }
};

class BlockReader
{
public:
    static constexpr qsizetype longestLine = 1000;

    /// What patterns see of a line, and what an excerpt keeps. A longer one ends in a digest, to be compared by.
    static QString clipped(const Log &log, int line);
    /// That digest, or nothing if the line is whole.
    static QString digestIn(const QString &text);

    explicit BlockReader(const Log &log)
        : m_log(log)
    {
    }

    /// By the first row that fits, or the first of these.
    std::optional<LogBlock> blockAt(int line);
    std::optional<LogBlock> blockAt(int line, const ErrorRules::Set &candidates);
    /// Without prefixes.
    QString text(int line);

    /// It has given up looking around lines, so blocks may lack their details.
    bool isExhausted() const { return m_searchesLeft <= 0; }

private:
    struct Found
    {
        int line = 0;
        QRegularExpressionMatch match;
    };

    std::optional<LogBlock> read(const ErrorRule &rule, int line);
    std::optional<Found> find(const ErrorRule::Neighbour &wanted, int from, int step);
    void take(LogBlock &block, const ErrorRule::Neighbour &wanted, const Found &found);
    /// The lines that go on below it, further in.
    void takeIndented(LogBlock &block);
    void addPackage(LogBlock &block);
    void continueName(LogBlock &block, int before);

    const Log &m_log;
    const ErrorRules &m_rules = ErrorRules::instance();
    QHash<int, QString> m_texts;
    /// Bounds the work on a log in which every line starts a long search.
    int m_searchesLeft = 300'000;
    /// By the row's column: the line that it led to last, and from where, as the tests of one package all lead there.
    std::map<const ErrorRule::Neighbour *, std::pair<int, std::optional<Found>>> m_packages;
};

} // namespace runboard
