#include "models/formats/coverage/paths.h"

#include <QHash>
#include <QSet>

#include <set>

namespace runboard {
namespace {

bool isAbsolutePath(const QString &path)
{
    return path.startsWith(u'/') || path.mid(1, 2) == u":/";
}

/// For each of `wanted`, the path of `offered` with the longest common end. Of several, it is the one that lies in a
/// folder above the others, or else none.
QHash<QString, QString> closestPaths(const QStringList &wanted, QStringList offered)
{
    std::ranges::stable_sort(offered, {}, &QString::size);
    QHash<QString, QString> byEnd;
    for (const QString &path : std::as_const(offered)) {
        for (const QString &end : endsOf(path)) {
            const auto held = byEnd.find(end);
            if (held == byEnd.end())
                byEnd.insert(end, path);
            else if (!held->isEmpty() && !path.startsWith(QStringView(*held).chopped(end.size())))
                held->clear();
        }
    }
    QHash<QString, QString> closest;
    for (const QString &path : wanted) {
        for (const QString &end : endsOf(path)) {
            if (byEnd.contains(end))
                closest.insert(path, byEnd.value(end));
        }
    }
    return closest;
}

/// Pairs that are each other's closest.
std::vector<PathMatch> mutualMatches(const QStringList &reported, const QStringList &known)
{
    const QHash<QString, QString> forward = closestPaths(reported, known);
    const QHash<QString, QString> backward = closestPaths(known, reported);
    std::vector<PathMatch> matches;
    for (const QString &path : reported) {
        if (const QString other = forward.value(path); !other.isEmpty() && backward.value(other) == path)
            matches.push_back(matchOf(path, other));
    }
    return matches;
}

/// Legs whose roots lie side by side, as /app/a/ and /app/b/ do, are packages of one checkout. The two sides of a
/// comparison may well be two checkouts there.
enum class Neighbours : quint8 { AreCheckouts, ArePackages };

std::vector<PathMatch> trustedMatches(const QStringList &reported, const QStringList &known, Neighbours neighbours)
{
    std::vector<PathMatch> matches = mutualMatches(reported, known);
    std::map<Roots, int> votes;
    std::set<Roots> proven;
    for (const PathMatch &match : matches) {
        const bool isRepeated = ++votes[match.roots] > 1;
        if (isRepeated || match.depth > 1 || match.reported == match.known)
            proven.insert(match.roots);
    }
    const bool hasWholeProof = std::ranges::any_of(
        matches, [&](const PathMatch &match) { return match.isWhole() && proven.contains(match.roots); });
    const qsizetype fewer = std::min(reported.size(), known.size());

    std::erase_if(matches, [&](const PathMatch &match) {
        const Roots &roots = match.roots;
        if (!match.isWhole() && neighbours == Neighbours::ArePackages
            && roots.first.section(u'/', 0, 1) == roots.second.section(u'/', 0, 1))
            return true;
        // "src/index.js" and "web/src/index.js" are two files, unless most of the others pair up in the same way.
        if (neighbours == Neighbours::ArePackages && roots != Roots() && !isAbsolutePath(roots.first)
            && !isAbsolutePath(roots.second) && qsizetype(2) * votes[roots] <= fewer)
            return true;
        // Two checkouts in different places: most files must agree on where.
        if (!match.isWhole())
            return !isAbsolutePath(roots.first) || !isAbsolutePath(roots.second) || qsizetype(2) * votes[roots] < fewer
                || votes.contains({}) || (!proven.contains(roots) && fewer > 1);
        if (proven.contains(roots))
            return false;
        // A bare name such as "main.c" proves little, so the folder that goes must look like the report's root.
        const qsizetype inside = countUnder(reported, roots.first);
        const bool looksLikeRoot =
            isAbsolutePath(roots.first) ? 2 * inside > reported.size() : inside == reported.size();
        return hasWholeProof || !looksLikeRoot;
    });
    return matches;
}

CoverageReport renamedTo(CoverageReport report, const QStringList &known, Neighbours neighbours)
{
    QHash<QString, QString> names;
    std::set<Roots> seen;
    for (const PathMatch &match : trustedMatches(pathsOf(report), known, neighbours)) {
        names.insert(match.reported, match.known);
        seen.insert(match.roots);
    }
    const Roots roots = seen.size() == 1 ? *seen.begin() : Roots();
    const QSet<QString> taken(known.begin(), known.end());

    CoverageReport aligned;
    for (auto &[path, lines] : report) {
        const QString moved = movedBetween(roots, path);
        const QString name = names.value(path, taken.contains(moved) || report.contains(moved) ? path : moved);
        aligned.emplace(name, std::move(lines));
    }
    return aligned;
}

} // namespace

QStringList endsOf(const QString &path)
{
    constexpr qsizetype deepest = 64;
    QStringList ends;
    for (qsizetype at = path.size() - 1; at >= 0 && ends.size() < deepest; --at) {
        if (at == 0 || path[at - 1] == u'/')
            ends.append(path.sliced(at));
    }
    return ends;
}

PathMatch matchOf(const QString &reported, const QString &known)
{
    const QStringList ends = endsOf(reported);
    const auto shared = std::ranges::mismatch(ends, endsOf(known)).in1 - ends.begin();
    const qsizetype length = ends.value(shared - 1).size();
    return {reported, known, int(shared), {reported.chopped(length), known.chopped(length)}};
}

QString movedBetween(const Roots &roots, const QString &path)
{
    const bool moves = path.startsWith(roots.first) && (!roots.first.isEmpty() || !isAbsolutePath(path));
    return moves ? roots.second + path.sliced(roots.first.size()) : path;
}

qsizetype countUnder(const QStringList &sortedPaths, const QString &folder)
{
    const auto first = std::ranges::lower_bound(sortedPaths, folder);
    const auto isInside = [&](const QString &path) { return path.startsWith(folder); };
    return std::partition_point(first, sortedPaths.end(), isInside) - first;
}

QStringList pathsOf(const CoverageReport &report)
{
    QStringList paths;
    for (const auto &[path, lines] : report)
        paths.append(path);
    return paths;
}

CoverageReport alignedWith(CoverageReport report, const QStringList &known)
{
    return renamedTo(std::move(report), known, Neighbours::AreCheckouts);
}

void mergeInto(CoverageReport &whole, CoverageReport leg)
{
    for (auto &[path, lines] : renamedTo(std::move(leg), pathsOf(whole), Neighbours::ArePackages)) {
        CoveredLines &merged = whole[path];
        if (merged.empty()) {
            merged = std::move(lines);
        } else {
            merged.insert(merged.end(), lines.begin(), lines.end());
            mergeRepeats(merged);
        }
    }
}

} // namespace runboard
