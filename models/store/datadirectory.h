#pragma once

#include "models/domain/projects/project.h"
#include "models/store/database.h"

namespace runboard {

/// The folder that holds all state, and what lies where in it.
class DataDirectory
{
public:
    /// `vocabularies` give the meaning of the services' words in its store.
    DataDirectory(QString path, Vocabularies vocabularies);

    static QString defaultPath();

    /// Another folder, whose store is read in the same way.
    DataDirectory at(const QString &path) const { return {path, m_vocabularies}; }

    /// Makes the folder if need be, and closes it to other users.
    [[nodiscard]] Done prepare() const;
    /// Prepares the folder first.
    [[nodiscard]] Result<Database> openStore() const;
    /// From every file: the store, its damaged copies, the cache and the index.
    [[nodiscard]] Done removeProject(Database &database, ProjectId id) const;
    /// In all that is stored of a project, for secrets that were not known when it was stored.
    [[nodiscard]] Done maskSecrets(Database &database, ProjectId id) const;
    /// Whoever has it open notices, and rebuilds it.
    [[nodiscard]] Done discardIndex() const;

    /// Once after a damaged store was set aside: where it is now. Otherwise empty.
    QString takeDamageNotice() const;

    QString storeFile() const;
    QString indexFile() const;
    QString settingsFile() const;
    QString windowLockFile() const;
    QString syncLockFile(ProjectId id) const;
    QString webhookLockFile() const;
    /// Where an export or an import keeps its copy of a store, while it holds the lock.
    QString transferFolder() const;
    QString transferLockFile() const;
    QString replyCache(ProjectId id) const;
    QString logCache(ProjectId id) const;

private:
    [[nodiscard]] Done purge(Database &database, ProjectId id) const;
    QString cache(ProjectId id) const;

    QString m_path;
    Vocabularies m_vocabularies;
};

} // namespace runboard
