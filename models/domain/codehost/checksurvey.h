#pragma once

#include "models/domain/codehost/pullrequest.h"
#include <map>

namespace runboard {

/// All checks of a commit in a few words, which is cheap to ask for.
struct CheckOutline
{
    /// Changes when a check is added, or the worst result changes.
    QString text;
    bool haveAllPassed = false;
};

struct BranchRules
{
    /// Empty if there is no such branch.
    QString tip;
    /// The names of the checks that it requires.
    QStringList required;
};

/// What other services have reported on the commits that can be asked about, and what branches require. Whatever is not
/// in it has not been read.
struct CheckSurvey
{
    struct Commit
    {
        /// Changes whenever its checks may have changed.
        QString version;
        Time askedAt;
        /// Sums up its runs that had ended by then.
        QString runs;
        /// The version that the rest is of. The head of an open pull request has its checks in its `Inspection`.
        QString readVersion;
        /// Where all had passed, they may not have been listed.
        bool isListed = false;
        std::vector<Check> checks;
        Gaps gaps;
    };

    struct Branch
    {
        BranchRules rules;
        Gaps gaps;
    };

    /// When everything was last asked about, and how often that has called for lists to be read again.
    Time roundAt;
    qint64 rounds = 0;
    /// A sync has ended before it got to them.
    bool isOverdue = false;
    std::map<std::string, Commit> commits;
    std::map<std::string, Branch> branches;

    const Commit *commit(const QString &id) const { return entryOf(commits, id); }
    const Branch *branch(const QString &name) const { return entryOf(branches, name); }

private:
    template <typename Entry>
    static const Entry *entryOf(const std::map<std::string, Entry> &entries, const QString &key)
    {
        const auto found = entries.find(key.toStdString());
        return found == entries.end() ? nullptr : &found->second;
    }
};

} // namespace runboard
