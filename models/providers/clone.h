#pragma once

#include "models/domain/codehost/diff.h"
#include "models/domain/projects/commitlook.h"

namespace runboard {

/// A local git repository. Git runs programs that a repository's configuration names, so it is only asked what it
/// answers without any. Every call waits for git.
class Clone
{
public:
    /// The one that `folder` is in.
    [[nodiscard]] static Result<Clone> at(const QString &folder);

    /// The top of its working tree.
    const QString &folder() const { return m_folder; }
    /// The remote that pull requests go to, with an SSH alias resolved. It may hold a password.
    [[nodiscard]] Result<QString> baseAddress() const;
    /// The same for where the current branch is pushed; empty if that is not known.
    QString pushAddress() const;
    /// Its `owner` is left empty.
    [[nodiscard]] Result<ChangeAddress> changeAt(const QString &revision) const;

    /// As far as its remote-tracking branches know.
    bool isPushed(const QString &commit) const;
    /// Where the change left its base; empty if that is not known.
    QString mergeBase(const PullRequest &change) const;
    [[nodiscard]] Result<Diff> diff(const QString &base, const QString &head) const;
    /// Against its first parent.
    [[nodiscard]] Result<Diff> changesOf(const QString &commit) const;
    QStringList paths(const QString &commit) const;

private:
    explicit Clone(QString folder)
        : m_folder(std::move(folder))
    {
    }

    Result<QByteArray> git(const QStringList &arguments) const;
    /// Empty if it fails.
    QString answerTo(const QStringList &arguments) const;
    QString setting(const QString &key) const;
    QString currentBranch() const;
    QString baseRemote() const;
    /// Of a remote's name, or of an address that stands in its place.
    QString addressOf(const QString &remote) const;

    QString m_folder;
};

} // namespace runboard
