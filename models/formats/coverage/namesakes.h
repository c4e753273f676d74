#pragma once

#include "models/formats/coverage/paths.h"

#include <QHash>
#include <QSet>

namespace runboard {

/// For comparing paths: Windows' tools change their letter case, and macOS their accents' encoding.
QString foldedPath(const QString &path);

/// A file of a report whose path ends as a changed file's does. Its paths are folded.
struct Namesake : PathMatch
{
    QString key;
    /// It has a module that is surely one, and no leg.
    bool isInModule = false;
    /// Its module is named like a folder above the changed file.
    bool fitsModule = false;
    /// That folder is the nearest that has a name of its own.
    bool fitsNearestFolder = false;
};

/// Looks up a changed file in a report, at a cost that does not depend on how many files share its name.
class NamesakeIndex
{
public:
    /// Only the `changed` paths can be looked up.
    NamesakeIndex(const QStringList &keys, const QStringList &changed);

    /// The likeliest, or a few of those that are equally likely.
    std::vector<Namesake> closestTo(const QString &changed) const;
    /// Whether a folder of this folded path is named like one of the report's modules.
    bool namesAModule(const QString &path) const;
    /// Folded and sorted.
    const QStringList &paths() const { return m_paths; }

private:
    struct File
    {
        QString key;
        QString path;
        QStringList modules;
        bool isInModule = false;
    };
    using Files = std::vector<const File *>;

    void index(const File &file, const QSet<QString> &wantedEnds);
    const File *fittingModule(const QString &end, const QString &folders) const;
    static void keepTheOutermost(Files &files, qsizetype endLength);
    static Namesake namesakeOf(const File &file, const QString &changed, bool fitsModule);

    std::map<QString, File> m_files;
    QStringList m_paths;
    QSet<QString> m_modules;
    QHash<QString, Files> m_byEnd;
    QHash<std::pair<QString, QString>, Files> m_byEndAndModule;
};

} // namespace runboard
