#include "models/analysis/pulls/sourceplace.h"

#include "models/analysis/errors/testnames.h"
#include "models/analysis/errors/trace.h"
#include <QRegularExpressionMatch>
#include <ranges>

namespace runboard {

namespace {

constexpr qsizetype linesBeforeThePlace = 4;
constexpr qsizetype linesAfterThePlace = 2;

SourcePlace placeInDiff(const Frame &frame, const std::optional<Diff> &diff)
{
    SourcePlace place{frame.path, frame.line};
    if (!diff)
        return place;
    const auto file = std::ranges::find(diff->files, frame.path, &FileDiff::newPath);
    // A service may leave out a file, or how it changed.
    if (file == diff->files.end() ? !diff->isCut : !file->lines.empty())
        place.isChanged = false;
    if (file == diff->files.end())
        return place;
    const std::vector<DiffLine> &lines = file->lines;
    const auto own = std::ranges::find(lines, frame.line, &DiffLine::newNumber);
    if (own == lines.end() || !own->isAdded())
        return place;

    const auto isOfTheHunk = [](const DiffLine &line) { return line.oldNumber || line.newNumber; };
    auto first = own;
    while (first != lines.begin() && own - first < linesBeforeThePlace && isOfTheHunk(*std::prev(first)))
        --first;
    place.isChanged = true;
    place.hunk.assign(
        first,
        std::find_if_not(own, own + std::min<qsizetype>(lines.end() - own, linesAfterThePlace + 1), isOfTheHunk));
    return place;
}

} // namespace

std::optional<SourcePlace> placeOf(const JobError &error, std::span<const JobError> failures, const OpenedLog &excerpt,
                                   const QString &folder, const ChangedCode &code)
{
    std::optional<SourcePlace> innermost;
    for (const Frame &frame : traceOf(error, failures, excerpt)) {
        // Without a clone, a test's name may tell where the repository begins.
        const QString testFile = fileOfTest(error.test);
        const QString path =
            pathInRepository(frame.path.endsWith(u'/' + testFile) ? testFile : frame.path, folder, code.paths);
        if (path.isEmpty())
            continue;
        SourcePlace place = placeInDiff({path, frame.line}, code.diff);
        if (place.isChanged.value_or(false))
            return place;
        innermost = innermost.value_or(place);
    }
    return innermost;
}

} // namespace runboard
