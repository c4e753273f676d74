#pragma once

#include <QStringList>

#include <QMap>
#include <optional>
#include <vector>

namespace runboard {

/// An added line has no old number, a removed one no new number, and the heading of a hunk neither.
struct DiffLine
{
    std::optional<int> oldNumber;
    std::optional<int> newNumber;
    QString text;

    bool isAdded() const { return newNumber && !oldNumber; }
    bool isRemoved() const { return oldNumber && !newNumber; }
};

struct FileDiff
{
    /// Empty for a new file.
    QString oldPath;
    /// Empty for a deleted one.
    QString newPath;
    std::vector<DiffLine> lines;
    /// It changed, but the server did not say how.
    bool withheld = false;
};

struct Diff
{
    std::vector<FileDiff> files;
    /// The commit that it starts from, where that is known.
    QString mergeBase;
    /// The server left files out.
    bool isCut = false;
};

/// What places a commit's failures in its code.
struct ChangedCode
{
    /// Against its base; absent if that could not be had.
    std::optional<Diff> diff;
    /// Every file of the commit. Empty without a clone.
    QStringList paths;
    /// The texts of its failing workflows, by path.
    QMap<QString, QString> workflows;
};

} // namespace runboard
