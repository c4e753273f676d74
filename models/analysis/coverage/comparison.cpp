#include "models/analysis/coverage/comparison.h"

#include "models/analysis/coverage/paths.h"
#include "models/domain/text.h"

#include <set>

namespace runboard {
namespace {

const CoveredLines &linesOf(const CoverageReport &report, const QString &path)
{
    static const CoveredLines none;
    const auto found = report.find(path);
    return found == report.end() ? none : found->second;
}

/// The base's lines that the diff kept, under the numbers that they have in the head.
CoveredLines shifted(const CoveredLines &lines, const std::vector<int> &removed, const std::vector<int> &added)
{
    CoveredLines kept;
    size_t removedBefore = 0;
    size_t addedBefore = 0;
    for (CoveredLine line : lines) {
        while (removedBefore < removed.size() && removed[removedBefore] < line.number)
            ++removedBefore;
        if (removedBefore < removed.size() && removed[removedBefore] == line.number)
            continue;
        line.number -= int(removedBefore);
        while (addedBefore < added.size() && added[addedBefore] <= line.number + int(addedBefore))
            ++addedBefore;
        line.number += int(addedBefore);
        kept.push_back(line);
    }
    return kept;
}

std::vector<IndirectChange> indirectChanges(const CoveredLines &base, const CoveredLines &head, const FileDiff &diff)
{
    std::vector<int> removed;
    std::vector<int> added;
    for (const DiffLine &line : diff.lines) {
        if (line.isRemoved())
            removed.push_back(*line.oldNumber);
        else if (line.isAdded())
            added.push_back(*line.newNumber);
    }
    std::ranges::sort(removed);
    std::ranges::sort(added);
    const CoveredLines before = shifted(base, removed, added);

    std::vector<IndirectChange> changes;
    for (const CoveredLine &line : head) {
        const std::optional<LineState> was = stateOf(before, line.number);
        if (was != line.state() && !std::ranges::binary_search(added, line.number))
            changes.push_back({line.number, was, line.state()});
    }
    for (const CoveredLine &line : before) {
        if (!stateOf(head, line.number))
            changes.push_back({line.number, line.state(), std::nullopt});
    }
    std::ranges::sort(changes, {}, &IndirectChange::line);
    return changes;
}

FileComparison compareFile(const CoveredLines &base, const CoveredLines &head, const FileDiff &diff, bool withIndirect)
{
    FileComparison file{diff.newPath.isEmpty() ? diff.oldPath : diff.newPath, countsOf(base), countsOf(head)};
    for (const DiffLine &line : diff.lines) {
        const std::optional<LineState> state = line.newNumber ? stateOf(head, *line.newNumber) : std::nullopt;
        file.diff.push_back({line, state});
        if (state && line.isAdded())
            file.patch.add(*state);
    }
    file.patch.files = file.patch.lines() > 0 ? 1 : 0;
    if (withIndirect && !diff.withheld && !diff.newPath.isEmpty())
        file.indirect = indirectChanges(base, head, diff);
    return file;
}

QStringList changedPaths(const Diff &diff, QString FileDiff::*side)
{
    QStringList paths;
    for (const FileDiff &file : diff.files)
        paths.append(file.*side);
    paths.removeAll(QString());
    paths.removeDuplicates();
    return paths;
}

/// Says why patch coverage is absent, where the reader could take that for a fault.
void judgePatch(CoverageDiff &totals, const CoverageReport &head, const Diff &diff)
{
    const QStringList changed = changedPaths(diff, &FileDiff::newPath);
    const auto isReported = [&](const QString &path) { return head.contains(path); };
    if (diff.isCut || std::ranges::any_of(diff.files, [&](const FileDiff &file) {
            return file.withheld && isReported(file.newPath);
        })) {
        totals.patch.reset();
        totals.notes.append(
            Tr::tr("The diff is too large for the server to give whole, so patch coverage is not known."));
    } else if (diff.files.empty()) {
        totals.notes.append(Tr::tr("The diff is empty."));
    } else if (!changed.isEmpty() && !head.empty() && std::ranges::none_of(changed, isReported)) {
        totals.notes.append(Tr::tr("No path in the report matches a changed file: the report has “%1”, the diff “%2”.")
                                .arg(head.begin()->first, changed.first()));
    } else if (!totals.patch) {
        totals.notes.append(Tr::tr("The diff adds no line that the report tracks."));
    }
}

} // namespace

std::vector<int> FileComparison::uncoveredLines() const
{
    std::vector<int> numbers;
    for (const auto &[line, state] : diff) {
        if (line.isAdded() && state && state != LineState::Hit)
            numbers.push_back(*line.newNumber);
    }
    return numbers;
}

CoverageComparison compareCoverage(CoverageDiff known, CoverageReport base, CoverageReport head,
                                   const std::optional<Diff> &diff)
{
    const Diff none;
    const Diff &changes = diff ? *diff : none;
    const QStringList changed = changedPaths(changes, &FileDiff::newPath);
    // Only the changed files are known of the repository, so this match could be with a namesake.
    for (const auto &[reported, actual] : matchPaths(pathsOf(head), changed)) {
        if (actual.size() > reported.size() && actual.endsWith(reported)) {
            known.notes.append(Tr::tr("The report's “%1” is taken to be “%2”.").arg(reported, actual));
            break;
        }
    }
    head = alignedWith(std::move(head), changed);
    QStringList knownToBase = pathsOf(head) + changedPaths(changes, &FileDiff::oldPath);
    knownToBase.removeDuplicates();
    base = alignedWith(std::move(base), knownToBase);

    CoverageComparison comparison{std::move(known), {}, diff.has_value()};
    CoverageDiff &totals = comparison.totals;
    totals.base = Coverage::of(countsOf(base));
    totals.head = Coverage::of(countsOf(head));
    comparison.knowsIndirect = diff && !diff->isCut && totals.base && totals.isComplete()
        && (diff->mergeBase.isEmpty() || diff->mergeBase == totals.baseCommit);

    std::set<QString> takenFromBase;
    std::set<QString> takenFromHead;
    CoverageCounts patch;
    const auto add = [&](const FileDiff &file) {
        const bool isNewToBase = takenFromBase.insert(file.oldPath).second;
        const bool isNewToHead = takenFromHead.insert(file.newPath).second;
        const CoveredLines &before = linesOf(base, isNewToBase ? file.oldPath : QString());
        const CoveredLines &after = linesOf(head, isNewToHead ? file.newPath : QString());
        if (!before.empty() || !after.empty())
            patch += comparison.files.emplace_back(compareFile(before, after, file, comparison.knowsIndirect)).patch;
    };
    for (const FileDiff &file : changes.files)
        add(file);
    for (const QString &path : pathsOf(head) + pathsOf(base))
        add({path, path});
    std::ranges::sort(comparison.files, {}, &FileComparison::path);

    if (diff) {
        totals.patch = Coverage::of(patch);
        judgePatch(totals, head, *diff);
    }
    return comparison;
}

} // namespace runboard
