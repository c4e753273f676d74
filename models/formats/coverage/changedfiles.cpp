#include "models/formats/coverage/changedfiles.h"

#include "models/domain/base/text.h"
#include "models/formats/coverage/namesakes.h"
#include "models/formats/coverage/pathroles.h"
#include "models/formats/coverage/reportedpath.h"

#include <set>

namespace runboard {
namespace {

/// With its slash; empty for a bare name.
QString topFolderOf(const QString &path)
{
    return path.first(path.indexOf(u'/') + 1);
}

/// "/a/b/" gives "", "/", "/a/" and "/a/b/".
QStringList foldersDownTo(const QString &folder)
{
    constexpr qsizetype deepest = 64;
    QStringList folders{QString()};
    for (qsizetype at = 0; (at = folder.indexOf(u'/', at) + 1) > 0 && folders.size() < deepest;)
        folders.append(folder.first(at));
    return folders;
}

bool isSamePath(const Namesake &match)
{
    return match.reported == match.known;
}

/// The changed file is among tests or examples, and the report's path does not say so.
bool isSetAside(const Namesake &match)
{
    return isBesideTheProduct(match.roots.second) && !isBesideTheProduct(match.roots.first);
}

/// Which of two changed files has the better claim to one file of the report.
auto strengthOf(const Namesake &match)
{
    return std::tuple(match.fitsModule, isSamePath(match), match.depth, !isSetAside(match));
}

/// Judges a namesake by what the report and the other changed files show of where the report's paths start.
class NamesakeJudge
{
public:
    NamesakeJudge(const NamesakeIndex &index, const std::vector<std::vector<Namesake>> &found)
        : m_index(index)
        , m_commonFolder(commonFolderOf(index.paths()))
    {
        std::set<Roots> seen;
        for (const std::vector<Namesake> &namesakes : found) {
            if (namesakes.size() != 1)
                continue;
            const Namesake &match = namesakes.front();
            if (!seen.insert(match.roots).second || match.depth > 1 || isSamePath(match))
                learnFrom(match);
        }
    }

    bool isAnotherFile(const Namesake &match) const
    {
        if (isSamePath(match))
            return false;
        if (match.depth == 1 && isSetAside(match) && !match.fitsNearestFolder)
            return true;
        if (match.roots.first.isEmpty())
            return false;
        if (m_sharedTopFolders.contains(topFolderOf(match.reported)))
            return true;
        if (match.isWhole())
            return match.depth == 1 && startsHigherUp(match);
        return partsWays(match) || startsHigherUp(match);
    }

    /// For one that is not shown to be another file.
    bool isTheFile(const Namesake &match) const
    {
        const auto &[reportedRoot, changedRoot] = match.roots;
        if (isSamePath(match))
            return true;
        if (!match.isWhole() && !startsElsewhere(match.reported))
            return false;
        if (match.fitsNearestFolder || (match.fitsModule && match.depth > 1 && !isSetAside(match)))
            return true;
        if (isSetAside(match) || (match.isInModule && m_index.namesAModule(changedRoot)))
            return false;
        if (match.depth == 1)
            return m_proven.contains(match.roots) || isBareNameEnough(match);
        if (reportedRoot.isEmpty())
            return !m_sharedTopFolders.contains(topFolderOf(match.reported));
        if (changedRoot.isEmpty())
            return !startsHigherUp(match) && (startsElsewhere(match.reported) || looksLikeRoot(match));
        // "/p/packages/a/" is no container that holds "packages/b/".
        return !reportedRoot.contains(u'/' + topFolderOf(changedRoot));
    }

private:
    static QString commonFolderOf(const QStringList &sorted)
    {
        const QString first = sorted.value(0);
        const QString common =
            first.first(std::ranges::mismatch(first, sorted.value(sorted.size() - 1)).in1 - first.begin());
        return common.first(common.lastIndexOf(u'/') + 1);
    }

    void learnFrom(const Namesake &match)
    {
        if (!match.isWhole() && !startsElsewhere(match.reported))
            return;
        m_proven.insert(match.roots);
        if (isSamePath(match) && match.depth > 1)
            m_sharedTopFolders.insert(topFolderOf(match.reported));
        else if (!isSamePath(match) && match.roots.second.isEmpty() && startsElsewhere(match.reported))
            m_checkouts.insert(match.roots.first);
    }

    /// Whether the repository starts at a folder of the report's path where this match does not have it start.
    bool startsHigherUp(const Namesake &match) const
    {
        const QString &changedRoot = match.roots.second;
        const QString changedFolder =
            changedRoot.isEmpty() ? match.known.first(match.known.lastIndexOf(u'/') + 1) : changedRoot;
        return std::ranges::any_of(foldersDownTo(match.roots.first), [&](const QString &start) {
            if (match.isWhole() && start == match.roots.first)
                return false;
            const QString folder = start + changedFolder;
            return m_checkouts.contains(start)
                || (!changedFolder.isEmpty() && !match.reported.startsWith(folder)
                    && countUnder(m_index.paths(), folder) > 0);
        });
    }

    /// Whether both paths go through one folder, and then into different ones.
    bool partsWays(const Namesake &match) const
    {
        const auto &[reportedRoot, changedRoot] = match.roots;
        if (!startsElsewhere(match.reported))
            return QString(u'/' + changedRoot).contains(u'/' + topFolderOf(reportedRoot));
        return m_commonFolder.size() > 1 && !match.fitsNearestFolder
            && reportedRoot.startsWith(m_commonFolder + topFolderOf(changedRoot));
    }

    bool looksLikeRoot(const Namesake &match) const
    {
        const qsizetype inside = countUnder(m_index.paths(), match.roots.first);
        return startsElsewhere(match.reported) ? 2 * inside > m_index.paths().size() : inside == m_index.paths().size();
    }

    /// A name such as "main.c" proves little, so nothing may speak against it.
    bool isBareNameEnough(const Namesake &match) const
    {
        return match.isWhole() && m_proven.empty() && looksLikeRoot(match)
            && !(match.isInModule && match.roots.first.isEmpty());
    }

    const NamesakeIndex &m_index;
    QString m_commonFolder;
    std::set<Roots> m_proven;
    /// Folders of the report that are the repository's root.
    QSet<QString> m_checkouts;
    /// Folders at the repository's root that the report's paths start with too.
    QSet<QString> m_sharedTopFolders;
};

struct Settlement
{
    /// By key in the report.
    std::map<QString, QString> changedPaths;
    QStringList unsettled;
};

Settlement settleChangedFiles(const QStringList &keys, const QStringList &changed)
{
    const NamesakeIndex index(keys, changed);
    std::vector<std::vector<Namesake>> found;
    for (const QString &path : changed)
        found.push_back(index.closestTo(path));
    const NamesakeJudge judge(index, found);
    const auto isClaim = [&](const std::vector<Namesake> &left) {
        return left.size() == 1 && judge.isTheFile(left[0]);
    };

    // For each file of the report, how many claims it has of each strength.
    std::map<QString, std::map<decltype(strengthOf({})), int>> claims;
    for (std::vector<Namesake> &namesakes : found) {
        std::erase_if(namesakes, [&](const Namesake &match) { return judge.isAnotherFile(match); });
        if (isClaim(namesakes))
            ++claims[namesakes[0].key][strengthOf(namesakes[0])];
    }
    const auto isTaken = [&](const Namesake &match) {
        const auto others = claims.find(match.key);
        return others != claims.end() && others->second.rbegin()->first > strengthOf(match);
    };

    Settlement settlement;
    for (auto path = changed.begin(); const std::vector<Namesake> &namesakes : found) {
        const QString &changedPath = *path++;
        if (std::ranges::all_of(namesakes, isTaken))
            continue;
        if (isClaim(namesakes) && claims.at(namesakes[0].key).rbegin()->second == 1)
            settlement.changedPaths.emplace(namesakes[0].key, changedPath);
        else
            settlement.unsettled.append(changedPath);
    }
    return settlement;
}

/// Names the files that did not change: they lose or gain the same leading folders as the changed files of their
/// module, and show their module only where the path alone would not do.
class UnchangedFileNames
{
public:
    UnchangedFileNames(const QStringList &keys, const QStringList &changed, const Settlement &settlement)
        : m_taken(changed.begin(), changed.end())
    {
        for (const QString &key : keys)
            ++m_copies[ReportedPath::fromKey(key).path];
        for (const auto &[key, changedPath] : settlement.changedPaths) {
            const auto [modules, path] = ReportedPath::fromKey(key);
            // Several modules may be Cobertura's sources, whose files lie in different folders.
            if (modules.size() - modules.count(ReportedPath::unsure) <= 1)
                m_roots[modules].insert(matchOf(path, changedPath).roots);
        }
    }

    QString take(const QString &key)
    {
        const auto [modules, path] = ReportedPath::fromKey(key);
        QStringList names{m_copies.value(path) == 1 || modules.isEmpty() ? path : modules.first() + u'/' + path, key};
        if (const auto roots = m_roots.find(modules); roots != m_roots.end() && roots->second.size() == 1) {
            const QString moved = movedBetween(*roots->second.begin(), path);
            if (!m_copies.contains(moved))
                names.prepend(moved);
        }
        const auto free = std::ranges::find_if(names, [this](const QString &name) { return !m_taken.contains(name); });
        return *m_taken.insert(free == names.end() ? u"./"_s + key : *free);
    }

private:
    QSet<QString> m_taken;
    QHash<QString, int> m_copies;
    std::map<QStringList, std::set<Roots>> m_roots;
};

} // namespace

ChangedFiles findChangedFiles(CoverageReport report, const QStringList &changed)
{
    const QStringList keys = pathsOf(report);
    const Settlement settlement = changed.isEmpty() ? Settlement() : settleChangedFiles(keys, changed);
    UnchangedFileNames unchanged(keys, changed, settlement);
    ChangedFiles files{.unsettled = settlement.unsettled};
    for (auto &[key, lines] : report) {
        const auto match = settlement.changedPaths.find(key);
        const bool isChanged = match != settlement.changedPaths.end();
        files.report.emplace(isChanged ? match->second : unchanged.take(key), std::move(lines));
        if (!isChanged || files.assumed)
            continue;
        if (const QString path = ReportedPath::fromKey(key).path; !foldedPath(path).endsWith(foldedPath(match->second)))
            files.assumed = {path, match->second};
    }
    return files;
}

} // namespace runboard
