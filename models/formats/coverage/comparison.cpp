#include "models/formats/coverage/comparison.h"

#include "models/domain/base/text.h"
#include "models/formats/coverage/changedfiles.h"
#include "models/formats/coverage/pathroles.h"
#include "models/formats/coverage/paths.h"

#include <QSet>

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
        const CoveredLine *was = findLine(before, line.number);
        if (line.isEstimate() || (was && (was->isEstimate() || was->state() == line.state())))
            continue;
        if (!std::ranges::binary_search(added, line.number))
            changes.push_back({line.number, stateOf(before, line.number), line.state()});
    }
    for (const CoveredLine &line : before) {
        if (!line.isEstimate() && !findLine(head, line.number))
            changes.push_back({line.number, line.state(), std::nullopt});
    }
    std::ranges::sort(changes, {}, &IndirectChange::line);
    return changes;
}

/// Estimates are right only in their sum, so they settle a patch that adds none of a file's, or all.
bool addsSomeEstimates(const CoveredLines &head, const FileDiff &diff)
{
    const auto added = std::ranges::count_if(diff.lines, [&](const DiffLine &line) {
        const CoveredLine *covered = line.isAdded() ? findLine(head, *line.newNumber) : nullptr;
        return covered && covered->isEstimate();
    });
    return added > 0 && added < std::ranges::count_if(head, &CoveredLine::isEstimate);
}

FileComparison compareFile(const CoveredLines &base, const CoveredLines &head, const FileDiff &diff, bool withIndirect)
{
    FileComparison file{diff.newPath.isEmpty() ? diff.oldPath : diff.newPath, countsOf(base), countsOf(head)};
    const bool isSettled = !addsSomeEstimates(head, diff);
    for (const DiffLine &line : diff.lines) {
        file.diff.push_back({line, line.newNumber ? stateOf(head, *line.newNumber) : std::nullopt});
        if (const CoveredLine *covered = isSettled && line.isAdded() ? findLine(head, *line.newNumber) : nullptr)
            file.patch.add(covered->state());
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

/// The changed files that leave patch coverage open, by cause.
struct OpenFiles
{
    QStringList ambiguous;
    QStringList withheld;
    QStringList estimated;
    /// Source files of a language that the report measures, which it does not list.
    QStringList absent;
};

OpenFiles openFilesOf(const Diff &diff, const ChangedFiles &head)
{
    const QSet<QString> ambiguous(head.unsettled.begin(), head.unsettled.end());
    QSet<QString> languages;
    // By name alone, as the checkout itself may lie in a folder such as "test".
    for (const auto &[path, lines] : head.report)
        languages.insert(productLanguageOf(path.section(u'/', -1)));
    languages.remove(QString());

    OpenFiles open;
    for (const FileDiff &file : diff.files) {
        if (!file.withheld && std::ranges::none_of(file.lines, &DiffLine::isAdded))
            continue;
        const CoveredLines &lines = linesOf(head.report, file.newPath);
        if (ambiguous.contains(file.newPath))
            open.ambiguous.append(file.newPath);
        else if (lines.empty() && languages.contains(productLanguageOf(file.newPath)))
            open.absent.append(file.newPath);
        else if (!lines.empty() && file.withheld)
            open.withheld.append(file.newPath);
        else if (addsSomeEstimates(lines, file))
            open.estimated.append(file.newPath);
    }
    return open;
}

/// Withdraws patch coverage that the diff leaves open, and says why there is none.
void judgePatch(CoverageComparison &comparison, const ChangedFiles &head, const Diff &diff)
{
    constexpr qsizetype mostNamed = 20;
    QStringList &notes = comparison.totals.notes;
    const auto tell = [&](const QStringList &paths, const QString &sentence) {
        if (!paths.isEmpty())
            notes.append(sentence.arg(listOf(paths, mostNamed)));
    };
    const OpenFiles open = openFilesOf(diff, head);
    tell(open.ambiguous, Tr::tr("Patch coverage is not known: the report's paths leave it open whether they mean %1."));
    tell(open.withheld, Tr::tr("Patch coverage is not known: the diff leaves out the lines of %1."));
    tell(open.estimated,
         Tr::tr("Patch coverage is not known: the report says how many lines of %1 ran, but not which. "
                "gcovr's Cobertura and LCOV say both."));
    comparison.unsettled = open.ambiguous + open.withheld + open.estimated;

    const auto isReported = [&](const FileDiff &file) { return head.report.contains(file.newPath); };
    if (!open.absent.isEmpty() && std::ranges::none_of(diff.files, isReported)) {
        notes.append(Tr::tr("No path in the report matches a changed file: the report has “%1”, the diff %2.")
                         .arg(head.report.begin()->first, listOf(open.absent, mostNamed)));
        comparison.unsettled += open.absent;
    } else {
        tell(open.absent, Tr::tr("The report does not list %1."));
    }

    comparison.isPatchUnknown = diff.isCut || diff.files.empty() || !comparison.unsettled.isEmpty();
    if (diff.isCut)
        notes.append(Tr::tr("The diff is too large for the server to give whole, so patch coverage is not known."));
    else if (diff.files.empty())
        notes.append(Tr::tr("The diff is empty."));
    if (comparison.isPatchUnknown)
        comparison.totals.patch.reset();
    else if (!comparison.totals.patch)
        notes.append(Tr::tr("The diff adds no line that the report tracks."));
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

CoverageComparison compareCoverage(CoverageDiff known, CoverageReport base, CoverageReport headReport,
                                   const std::optional<Diff> &diff)
{
    const Diff none;
    const Diff &changes = diff ? *diff : none;
    const ChangedFiles found = findChangedFiles(std::move(headReport), changedPaths(changes, &FileDiff::newPath));
    const CoverageReport &head = found.report;
    if (found.assumed)
        known.notes.append(
            Tr::tr("The report's “%1” is taken to be “%2”.").arg(found.assumed->first, found.assumed->second));
    const QStringList oldPaths = changedPaths(changes, &FileDiff::oldPath);
    QStringList knownToBase = pathsOf(head) + oldPaths;
    knownToBase.removeDuplicates();
    base = alignedWith(findChangedFiles(std::move(base), oldPaths).report, knownToBase);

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
        const QString oldPath = takenFromBase.insert(file.oldPath).second ? file.oldPath : QString();
        const QString newPath = takenFromHead.insert(file.newPath).second ? file.newPath : QString();
        const CoveredLines &before = linesOf(base, oldPath);
        const CoveredLines &after = linesOf(head, newPath);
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
        judgePatch(comparison, found, *diff);
    }
    return comparison;
}

} // namespace runboard
