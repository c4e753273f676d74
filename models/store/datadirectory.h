#pragma once

#include "models/domain/project.h"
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
    /// From the store, with what is cached for it.
    [[nodiscard]] Done removeProject(Database &database, ProjectId id) const;

    /// Once after a damaged store was set aside: where it is now. Otherwise empty.
    QString takeDamageNotice() const;

    QString storeFile() const;
    QString indexFile() const;
    QString settingsFile() const;
    QString windowLockFile() const;
    QString syncLockFile(ProjectId id) const;
    /// A name in the cache. The cache is made if need be.
    QString inCache(const QString &name) const;
    QString replyCache(ProjectId id) const;
    QString logCache(ProjectId id) const;

private:
    QString cache(ProjectId id) const;

    QString m_path;
    Vocabularies m_vocabularies;
};

} // namespace runboard
