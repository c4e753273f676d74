#pragma once

#include <QTemporaryDir>

namespace runboard::test {

/// A real repository in a temporary folder, whose branch "main" has one commit.
class GitClone
{
public:
    GitClone();

    QString path() const { return m_folder.path(); }
    /// Returns what it printed. It must succeed.
    QString git(const QStringList &arguments) const;
    /// Returns the commit.
    QString commit(const QString &file, const QByteArray &text) const;

private:
    QTemporaryDir m_folder;
};

} // namespace runboard::test
