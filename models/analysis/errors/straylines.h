#pragma once

#include "models/analysis/errors/logcandidate.h"

#include <map>

namespace runboard {

/// Gathers the lines that are part of no failure's identity, but that cast doubt on an excuse if they differ.
class StrayLineGatherer
{
public:
    /// Each line that it relies on is added to `kept`.
    StrayLineGatherer(const Log &log, BlockReader &blocks, std::vector<int> &kept)
        : m_log(log)
        , m_blocks(blocks)
        , m_kept(kept)
    {
    }

    void add(int line);
    /// The lines at a step's end that come after line `lastRead`, and after a test runner's last word.
    void addAfter(int lastRead, const LogStep &step);
    /// The paragraph above a line that says little more than "error".
    void addAbove(int error, const LogStep &step);
    /// A linter can be told to fail on them.
    void addWarnings(const LogStep &step);
    /// All that is printed about a failed test before line `end`: its diff, its frames and its output.
    void addReport(const LogBlock &test, int end, int mostLines);
    /// The values in a failure that look like noise, and so are no part of its identity.
    void addValues(const LogBlock &block, const QString &key);

    void moveInto(FailureSet &set);

private:
    void add(const StrayLine &line) { m_lines.try_emplace(line.key + line.numbers, line); }

    const Log &m_log;
    BlockReader &m_blocks;
    std::vector<int> &m_kept;
    std::map<QString, StrayLine> m_lines;
};

} // namespace runboard
