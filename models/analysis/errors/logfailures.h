#pragma once

#include "models/analysis/errors/straylines.h"
#include <QSet>

namespace runboard {

/// Gathers all that went wrong in a log's failed steps. Unlike the few errors that are shown, this set decides whether
/// a failure is excused, so a passing log takes nothing out of it.
class FailureGatherer
{
public:
    FailureGatherer(const Log &log, BlockReader &blocks)
        : m_log(log)
        , m_blocks(blocks)
    {
    }

    /// `candidates` are of one step, in the order of their lines, and end with its last paragraph.
    void addStep(std::span<const Candidate> candidates);
    /// For one that has failed without a word, so that only its command tells of it.
    void addSilentStep(const LogStep &step);

    void moveInto(FailureSet &set);
    /// Those that they were read from.
    const std::vector<int> &lines() const { return m_lines; }

private:
    /// `isCutRepeat` says that the tool has cut its message at some width, and gives it in full elsewhere.
    void add(const Candidate &candidate, bool isSeparate, bool isCutRepeat = false);
    void addReports(std::span<const Candidate> candidates);
    void keepFrameOf(const LogStep &step);

    const Log &m_log;
    BlockReader &m_blocks;
    std::optional<ErrorClass> m_activity;
    std::vector<JobError> m_failures;
    /// By what tells a failure from others: its position in `m_failures`, and the places that it is in.
    std::map<QString, std::pair<size_t, QSet<int>>> m_places;
    std::vector<int> m_lines;
    StrayLineGatherer m_strayLines{m_log, m_blocks, m_lines};
    const ErrorRule m_anyLine;
};

} // namespace runboard
