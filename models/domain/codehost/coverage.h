#pragma once

#include "models/domain/runs/run.h"

#include <map>

namespace runboard {

enum class LineState : quint8 { Hit, Partial, Miss };

/// Eight bytes, as a report can have millions.
struct CoveredLine
{
    qint32 number = 0;
    /// A bit for each branch that was not taken. Past the sixteenth, branches share bits.
    quint16 missedBranches = 0;
    bool ran = false;
    bool hasBranches = false;

    /// Of a report that says how many of a file's lines ran, but not which. It is right only in the file's totals.
    static CoveredLine estimate(qint32 number, bool ran);
    bool isEstimate() const;
    LineState state() const;
    bool operator==(const CoveredLine &) const = default;
};

/// In order of number, each once.
using CoveredLines = std::vector<CoveredLine>;
/// By path. No file is without lines.
using CoverageReport = std::map<QString, CoveredLines>;

/// Puts lines in order and merges repeats: a line ran if any copy did, and a branch stays missed if all copies missed
/// it.
void mergeRepeats(CoveredLines &lines);
/// Null if the line is not tracked.
const CoveredLine *findLine(const CoveredLines &lines, int number);
/// Absent if the line is not tracked, or only an estimate.
std::optional<LineState> stateOf(const CoveredLines &lines, int number);

struct CoverageCounts
{
    qint64 files = 0;
    qint64 hits = 0;
    qint64 misses = 0;
    qint64 partials = 0;

    qint64 lines() const { return hits + misses + partials; }
    void add(LineState state);
    CoverageCounts &operator+=(const CoverageCounts &other);
    bool operator==(const CoverageCounts &) const = default;
};

CoverageCounts countsOf(const CoveredLines &lines);
CoverageCounts countsOf(const CoverageReport &report);

/// A percentage, or a difference of two, exact to the five places that Codecov keeps.
struct Percent
{
    qint64 units = 0;

    static constexpr qint64 unitsInOne = 100'000;
    static Percent of(double percent) { return {qRound64(percent * unitsInOne)}; }

    /// To two places, as it is shown.
    double floored() const;
    /// "96.42%".
    QString text() const;
    /// "+0.25%".
    QString signedText() const;

    Percent operator-(Percent other) const { return {units - other.units}; }
    auto operator<=>(const Percent &) const = default;
};

/// From "88.44%" or "68.49".
std::optional<Percent> percentFromText(QString text);

struct Coverage
{
    Percent percent;
    /// Absent where a service gave only the percentage.
    std::optional<CoverageCounts> counts;

    /// Absent with no lines, which is not 0%.
    static std::optional<Coverage> of(const CoverageCounts &counts);
    bool operator==(const Coverage &) const = default;
};

/// The most detailed first. The numbers are stored.
enum class CoverageSource : quint8 { Artifacts = 0, CodecovApi = 1, Comment = 2, Status = 3, Files = 4, Service = 5 };

/// The name in reports, which never changes.
QString coverageSourceKey(CoverageSource source);
QString coverageSourceText(CoverageSource source);

/// What one source says of one commit.
struct CommitCoverage
{
    CoverageSource source = CoverageSource::Artifacts;
    QString commit;
    /// As `Run::branchLabel()` gives it.
    QString branch;
    /// Measured for a pull request, so no part of the branch's history.
    bool ofPullRequest = false;
    QString title;
    Time time;
    /// Absent if none of its reports could be read.
    std::optional<Coverage> coverage;
    /// One name for each report that went into it, sorted.
    QStringList legs;
    /// The ids of the artifacts that hold those reports, and the runs that made them.
    QStringList artifacts;
    std::vector<RunId> runs;
    QStringList problems;
    /// By the word of a coverage service, which names no runs.
    bool ciFailed = false;
};

/// The Coverage Diff of a pull request, two commits or two files.
struct CoverageDiff
{
    /// Why the base is the one that it is. The numbers are stored.
    enum class Basis : quint8 { Unstated = 0, MergeBase = 1, BaseCommit = 2, EarlierRun = 3 };

    CoverageSource source = CoverageSource::Files;
    std::optional<Coverage> base;
    std::optional<Coverage> head;
    std::optional<Coverage> patch;
    /// By a source that knows it more exactly than the percentages that it prints.
    std::optional<Percent> statedChange;
    Basis basis = Basis::Unstated;
    QString baseCommit;
    QString headCommit;
    QStringList baseLegs;
    QStringList headLegs;
    /// The source says that the sides have different legs, but not which.
    bool statedIncomplete = false;
    QStringList notes;

    bool isComplete() const { return !statedIncomplete && (!base || !head || baseLegs == headLegs); }
    /// Absent unless both sides are known and have the same legs.
    std::optional<Percent> change() const;
    /// "85.20% → 84.00% (-1.20%)", or "incomplete: 5 of 6".
    QString text() const;
    /// Where the figures came from, which commit is the base and why, which legs are missing, and the notes.
    QString provenance() const;
};

/// "incomplete: 5 of 6": how many legs both have, of those that either has.
QString incompleteText(const QStringList &legs, const QStringList &otherLegs);

} // namespace runboard
