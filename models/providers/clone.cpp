#include "models/providers/clone.h"

#include "models/domain/base/text.h"
#include "models/formats/unifieddiff.h"
#include <QDir>
#include <QProcess>
#include <QProcessEnvironment>
#include <QRegularExpression>
#include <QRegularExpressionMatch>

namespace runboard {

namespace {

constexpr int longestGitMilliseconds = 30'000;

bool isCommitHash(const QString &text)
{
    static const QRegularExpression hash(uR"(\A[0-9a-f]{40,64}\z)"_s);
    return hash.match(text).hasMatch();
}

/// With the host's real name, where the user's SSH configuration has an alias.
QString withoutSshAlias(QString address)
{
    static const QRegularExpression overSsh(uR"(^(?|ssh://(?:[^@/]+@)?(\w[\w.-]*)|(?:[\w.-]+@)?(\w[\w.-]+):(?!//)))"_s);
    const QRegularExpressionMatch alias = overSsh.match(address);
    if (!alias.hasMatch())
        return address;

    QProcess ssh;
    ssh.setStandardInputFile(QProcess::nullDevice());
    ssh.start(u"ssh"_s, {u"-G"_s, alias.captured(1)});
    ssh.waitForFinished(longestGitMilliseconds);
    static const QRegularExpression hostLine(uR"(^hostname ([\w.-]+)$)"_s, QRegularExpression::MultilineOption);
    const QRegularExpressionMatch host = hostLine.match(QString::fromUtf8(ssh.readAllStandardOutput()));
    return host.hasMatch() ? address.replace(alias.capturedStart(1), alias.capturedLength(1), host.captured(1))
                           : address;
}

} // namespace

Result<Clone> Clone::at(const QString &folder)
{
    const Result<QByteArray> top = Clone(QDir(folder).absolutePath()).git({u"rev-parse"_s, u"--show-toplevel"_s});
    if (top)
        return Clone(QString::fromUtf8(top->chopped(1)));
    if (top.error().kind != Error::Kind::NotFound)
        return failure(top.error());
    return failure(Error::Kind::BadInput,
                   top.error().message.contains(u"not a git repository")
                       ? Tr::tr("The folder %1 is not a git clone. Give the repository's address instead.").arg(folder)
                       : Tr::tr("Git will not read the folder %1: %2").arg(folder, top.error().message));
}

Result<QByteArray> Clone::git(const QStringList &arguments) const
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert(u"GIT_OPTIONAL_LOCKS"_s, u"0"_s);
    environment.insert(u"GIT_NO_LAZY_FETCH"_s, u"1"_s);
    environment.insert(u"LC_ALL"_s, u"C"_s);
    QProcess process;
    process.setProcessEnvironment(environment);
    process.setStandardInputFile(QProcess::nullDevice());
    // Before 2.36, git takes "false" for the name of a monitor, and only an empty name for none.
    process.start(
        u"git"_s,
        QStringList{u"-C"_s, m_folder, u"-c"_s, u"core.fsmonitor="_s, u"-c"_s, u"safe.bareRepository=explicit"_s}
            + arguments);
    if (!process.waitForFinished(longestGitMilliseconds))
        return failure(
            Error::Kind::BadInput,
            Tr::tr(
                "Reading a clone needs git, which did not start or did not answer. Give the repository's address instead."));
    if (process.exitStatus() != QProcess::NormalExit || process.exitCode() != 0)
        return failure(Error::Kind::NotFound, firstLine(QString::fromUtf8(process.readAllStandardError())));
    return process.readAllStandardOutput();
}

QString Clone::answerTo(const QStringList &arguments) const
{
    return QString::fromUtf8(git(arguments).value_or(QByteArray())).trimmed();
}

QString Clone::setting(const QString &key) const
{
    return answerTo({u"config"_s, u"--get"_s, key});
}

QString Clone::currentBranch() const
{
    return answerTo({u"symbolic-ref"_s, u"--quiet"_s, u"HEAD"_s}).section(u'/', 2);
}

QString Clone::baseRemote() const
{
    // gh and glab note the user's choice there.
    const QString chosen =
        answerTo({u"config"_s, u"--get-regexp"_s, uR"(^remote\..*\.(gh|glab)-resolved$)"_s, u"^base$"_s});
    const QStringList remotes = answerTo({u"remote"_s}).split(u'\n');
    for (const QString &name : {firstLine(chosen).section(u'.', 1, -2), u"upstream"_s, u"github"_s, u"origin"_s}) {
        if (remotes.contains(name))
            return name;
    }
    return remotes.first();
}

QString Clone::addressOf(const QString &remote) const
{
    if (remote.isEmpty() || remote.startsWith(u'-'))
        return {};
    return withoutSshAlias(remote.contains(u':') ? remote : answerTo({u"remote"_s, u"get-url"_s, remote}));
}

Result<QString> Clone::baseAddress() const
{
    QString address = addressOf(baseRemote());
    if (address.isEmpty())
        return failure(Error::Kind::BadInput,
                       Tr::tr("The clone in %1 has no remote. Give the repository's address instead.").arg(m_folder));
    return address;
}

QString Clone::pushAddress() const
{
    const QString branch = currentBranch();
    for (const QString &key :
         {u"branch.%1.pushRemote"_s.arg(branch), u"remote.pushDefault"_s, u"branch.%1.remote"_s.arg(branch)}) {
        if (const QString remote = setting(key); !remote.isEmpty() && remote != u".")
            return addressOf(remote);
    }
    return addressOf(u"origin"_s);
}

Result<ChangeAddress> Clone::changeAt(const QString &revision) const
{
    const auto commitOf = [this](const QString &name) {
        return name.startsWith(u'-') ? QString()
                                     : answerTo({u"rev-parse"_s, u"--quiet"_s, u"--verify"_s, name + u"^{commit}"_s});
    };
    ChangeAddress change{commitOf(revision)};
    if (!isCommitHash(change.commit))
        return failure(Error::Kind::BadInput, Tr::tr("The clone in %1 has no commit “%2”.").arg(m_folder, revision));
    if (revision != u"HEAD" && change.commit != commitOf(u"HEAD"_s))
        return change;

    change.branch = currentBranch();
    const QString merged = setting(u"branch.%1.merge"_s.arg(change.branch));
    static const QRegularExpression ofPull(uR"(^refs/(?:pull|merge-requests)/(\d+)/head$)"_s);
    if (const QRegularExpressionMatch pull = ofPull.match(merged); pull.hasMatch())
        change.pull = pull.captured(1).toLongLong();
    else if (!merged.isEmpty() && QStringList{u"upstream"_s, u"tracking"_s}.contains(setting(u"push.default"_s)))
        change.branch = merged.section(u'/', 2);
    return change;
}

bool Clone::isPushed(const QString &commit) const
{
    return isCommitHash(commit)
        && !answerTo({u"for-each-ref"_s, u"--count=1"_s, u"--contains"_s, commit, u"refs/remotes"_s}).isEmpty();
}

QString Clone::mergeBase(const PullRequest &change) const
{
    QStringList bases;
    if (isCommitHash(change.baseCommit)
        && git({u"rev-parse"_s, u"--quiet"_s, u"--verify"_s, change.baseCommit + u"^{commit}"_s}))
        bases.append(change.baseCommit);
    // A base that has the commit says nothing of where it began.
    const QString tracked = u"refs/remotes/%1/%2"_s.arg(baseRemote(), change.baseBranch);
    if (!isCommitHash(change.head))
        return {};
    if (const QString shared = answerTo({u"merge-base"_s, change.head, tracked});
        !shared.isEmpty() && shared != change.head)
        bases.append(shared);
    return bases.isEmpty() ? QString() : answerTo(QStringList{u"merge-base"_s, change.head} + bases);
}

Result<Diff> Clone::diff(const QString &base, const QString &head) const
{
    if (!isCommitHash(base) || !isCommitHash(head))
        return failure(Error::Kind::NotFound);
    return git({u"diff-tree"_s, u"-r"_s, u"--patch"_s, u"--find-renames"_s, u"--no-ext-diff"_s, u"--no-textconv"_s,
                base, head})
        .and_then(parseDiff);
}

Result<Diff> Clone::changesOf(const QString &commit) const
{
    return diff(isCommitHash(commit) ? answerTo({u"rev-parse"_s, u"--quiet"_s, u"--verify"_s, commit + u'~'})
                                     : QString(),
                commit);
}

QStringList Clone::paths(const QString &commit) const
{
    return isCommitHash(commit)
        ? answerTo({u"ls-tree"_s, u"-r"_s, u"-z"_s, u"--name-only"_s, commit}).split(QChar(0), Qt::SkipEmptyParts)
        : QStringList();
}

} // namespace runboard
