#include "models/formats/coverage/namesakes.h"

#include "models/domain/base/text.h"
#include "models/formats/coverage/pathroles.h"
#include "models/formats/coverage/reportedpath.h"

#include <QRegularExpression>

#include <span>

namespace runboard {
namespace {

constexpr size_t mostNamesakes = 16;

/// With one kind of separator, as "shop_api" may be the folder of "shop-api".
QString plainName(QString name)
{
    return name.replace(u'_', u'-').replace(u'.', u'-').replace(u' ', u'-');
}

QString lastWordOf(const QString &name)
{
    return name.sliced(name.lastIndexOf(u'-') + 1);
}

/// A module "shop-core" may lie in "core", and "core" in "shop-core", but "shop-core" does not in "mail-core". So a
/// module's last word is kept under a mark, and a folder's is looked up without it.
QStringList labelsOfModule(const QString &module)
{
    return {plainName(module), u'~' + lastWordOf(plainName(module))};
}

QStringList labelsOfFolder(const QString &folder)
{
    return {plainName(folder), u'~' + plainName(folder), lastWordOf(plainName(folder))};
}

/// A Go module's major version is in its import path, and mostly in no folder.
QString moduleBeforeVersion(const QString &path)
{
    static const QRegularExpression version(uR"((?<![^/])([^/]+)/v[0-9]+/)"_s);
    return path.endsWith(u".go") ? version.match(path).captured(1) : QString();
}

} // namespace

QString foldedPath(const QString &path)
{
    return path.normalized(QString::NormalizationForm_C).toCaseFolded();
}

NamesakeIndex::NamesakeIndex(const QStringList &keys, const QStringList &changed)
{
    QSet<QString> wantedEnds;
    for (const QString &path : changed) {
        for (const QString &end : endsOf(foldedPath(path)))
            wantedEnds.insert(end);
    }
    for (const QString &key : keys) {
        auto [modules, path] = ReportedPath::fromKey(foldedPath(key));
        const bool isInModule = !modules.isEmpty() && modules.removeAll(ReportedPath::unsure) == 0;
        if (const QString module = moduleBeforeVersion(path); !module.isEmpty())
            modules.append(module);
        m_paths.append(path);
        index(m_files[key] = {key, path, modules, isInModule}, wantedEnds);
    }
    m_paths.sort();
    for (auto files = m_byEnd.begin(); files != m_byEnd.end(); ++files)
        keepTheOutermost(*files, files.key().size());
}

void NamesakeIndex::index(const File &file, const QSet<QString> &wantedEnds)
{
    QStringList labels;
    for (const QString &module : file.modules) {
        labels += labelsOfModule(module);
        if (file.isInModule)
            m_modules.insert(plainName(module));
    }
    labels.removeDuplicates();
    for (const QString &end : endsOf(file.path)) {
        if (!wantedEnds.contains(end))
            break;
        m_byEnd[end].push_back(&file);
        for (const QString &label : std::as_const(labels))
            m_byEndAndModule[{end, label}].push_back(&file);
    }
}

/// Of "/p/a.c" and "/p/sub/a.c", a change to the second would have had "sub" in its path.
void NamesakeIndex::keepTheOutermost(Files &files, qsizetype endLength)
{
    const File *outermost = *std::ranges::min_element(files, {}, [](const File *file) { return file->path.size(); });
    const QString root = outermost->path.chopped(endLength);
    const auto isBelow = [&](const File *file) {
        return file == outermost
            || (file->path.size() > outermost->path.size() && file->path.startsWith(root)
                && file->modules == outermost->modules
                && startsElsewhere(file->path) == startsElsewhere(outermost->path));
    };
    if (std::ranges::all_of(files, isBelow))
        files = {outermost};
}

const NamesakeIndex::File *NamesakeIndex::fittingModule(const QString &end, const QString &folders) const
{
    QStringList names = folders.split(u'/', Qt::SkipEmptyParts);
    std::ranges::reverse(names);
    for (const QString &name : std::as_const(names)) {
        for (const QString &label : labelsOfFolder(name)) {
            const auto files = m_byEndAndModule.constFind({end, label});
            if (files != m_byEndAndModule.cend() && files->size() == 1)
                return files->front();
        }
    }
    return nullptr;
}

Namesake NamesakeIndex::namesakeOf(const File &file, const QString &changed, bool fitsModule)
{
    Namesake namesake{matchOf(file.path, changed), file.key, file.isInModule, fitsModule};
    const QString &folders = namesake.roots.second;
    const QStringList nearest = labelsOfFolder(moduleNameOf(folders)) + labelsOfFolder(folders.section(u'/', -2, -2));
    for (const QString &module : file.modules) {
        for (const QString &label : labelsOfModule(module))
            namesake.fitsNearestFolder = namesake.fitsNearestFolder || nearest.contains(label);
    }
    return namesake;
}

std::vector<Namesake> NamesakeIndex::closestTo(const QString &changed) const
{
    const QString path = foldedPath(changed);
    if (const auto same = m_files.find(changed); same != m_files.end())
        return {namesakeOf(same->second, path, false)};
    QStringList ends = endsOf(path);
    std::ranges::reverse(ends);
    std::vector<Namesake> closest;
    for (const QString &end : std::as_const(ends)) {
        const auto files = m_byEnd.constFind(end);
        if (files == m_byEnd.cend())
            continue;
        // A module's own shorter path beats another module's longer one.
        const File *fitting = fittingModule(end, path.chopped(end.size()));
        if (fitting && (closest.empty() || fitting->path == end))
            return {namesakeOf(*fitting, path, true)};
        if (!closest.empty())
            continue;
        for (const File *file : std::span(*files).first(std::min(files->size(), mostNamesakes)))
            closest.push_back(namesakeOf(*file, path, false));
        if (closest.size() == 1 && closest.front().roots.second.isEmpty())
            break;
    }
    return closest;
}

bool NamesakeIndex::namesAModule(const QString &path) const
{
    return std::ranges::any_of(path.split(u'/'),
                               [this](const QString &folder) { return m_modules.contains(plainName(folder)); });
}

} // namespace runboard
