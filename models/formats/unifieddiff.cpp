#include "models/formats/unifieddiff.h"

#include "models/formats/textlines.h"

#include <QDir>
#include <QRegularExpression>

#include <set>

namespace runboard {
namespace {

/// Git quotes an unusual name as C would, with its bytes in octal.
QString unquotedPath(QStringView name)
{
    if (!name.startsWith(u'"') || !name.endsWith(u'"') || name.size() < 2)
        return name.toString();
    const QByteArray quoted = name.sliced(1, name.size() - 2).toUtf8();
    QByteArray bytes;
    for (qsizetype at = 0; at < quoted.size(); ++at) {
        const bool isEscaped = quoted[at] == '\\' && at + 1 < quoted.size();
        at += int(isEscaped);
        if (isEscaped && quoted[at] >= '0' && quoted[at] <= '3') {
            bytes += char(quoted.mid(at, 3).toInt(nullptr, 8));
            at += 2;
        } else {
            const qsizetype control = isEscaped ? QByteArray("abtnvfr").indexOf(quoted[at]) : -1;
            bytes += control < 0 ? quoted[at] : char('\a' + control);
        }
    }
    return QString::fromUtf8(bytes);
}

QString pathInHeader(QStringView header)
{
    const qsizetype tab = header.indexOf(u'\t');
    const QString path = unquotedPath(tab < 0 ? header.trimmed() : header.first(tab)).replace(u'\\', u'/');
    return path == u"/dev/null" ? QString() : QDir::cleanPath(path);
}

/// Takes off "a/" and "b/", the other prefixes that git may be set to use, or the two folders that diff -r compared.
void removeSidePrefixes(QString &oldPath, QString &newPath)
{
    static const QRegularExpression prefix(u"^[abciow12]/"_s);
    const auto fits = [](const QString &path) { return path.isEmpty() || path.contains(prefix); };
    const auto inner = [](const QString &path) { return path.section(u'/', 1); };
    const bool differOnlyThere = !inner(newPath).isEmpty() && inner(oldPath) == inner(newPath);
    if (oldPath.section(u'/', 0, 0) != newPath.section(u'/', 0, 0)
        && (differOnlyThere || (fits(oldPath) && fits(newPath)))) {
        oldPath = inner(oldPath);
        newPath = inner(newPath);
    }
}

/// The path in "a/x y.c b/x y.c". Empty if the sides name different files, or cannot be told apart.
QString pathInGitHeader(QStringView sides)
{
    // A name may hold spaces, but both sides then have as many.
    const QList<QStringView> words = sides.split(u' ');
    if (words.size() % 2 != 0)
        return {};
    const qsizetype middle = words[words.size() / 2].begin() - sides.begin();
    QString oldPath = pathInHeader(sides.first(middle));
    QString newPath = pathInHeader(sides.sliced(middle));
    removeSidePrefixes(oldPath, newPath);
    return oldPath == newPath ? newPath : QString();
}

class DiffReader
{
public:
    explicit DiffReader(std::vector<FileDiff> files = {})
        : m_diff{std::move(files)}
    {
    }

    Result<Diff> read(const QByteArray &bytes)
    {
        const Result<qint64> lines = forEachLine(bytes, [this](QStringView line) {
            static const QRegularExpression colour(uR"(\x1b\[[0-9;:]*[mK])"_s);
            const QString plain = line.contains(u'\x1b') ? line.toString().remove(colour) : QString();
            if (line.contains(u'\x1b'))
                line = QStringView(plain).chopped(int(plain.endsWith(u'\r')));
            return isInHunk() ? readChange(line) : readHeader(line);
        });
        if (!lines)
            return failure(lines.error());
        if (isInHunk() || m_awaitsHunk)
            return failureAtLine(*lines, Tr::tr("the diff ends in the middle of a hunk, so it is cut short"));
        if (!m_isDiff && m_hasText)
            return failure(Error::Kind::NotFound, Tr::tr("line 1: it is not a unified diff, as git diff writes one"));
        return std::move(m_diff);
    }

private:
    bool isInHunk() const { return m_oldLeft > 0 || m_newLeft > 0; }

    Done readHeader(QStringView line)
    {
        m_hasText = m_hasText || !line.trimmed().isEmpty();
        const bool followsHunk = std::exchange(m_followsHunk, false);
        if (line.startsWith(u"--- ")) {
            m_oldPath = pathInHeader(line.sliced(4));
        } else if (line.startsWith(u"+++ ")) {
            return startFile(pathInHeader(line.sliced(4)));
        } else if (line.startsWith(u"@@") && !m_diff.files.empty()) {
            return startHunk(line.toString());
        } else if (followsHunk && line.startsWith(u'+')) {
            return wrongLength();
        } else if (line.startsWith(u"diff --git ")) {
            const QString path = pathInGitHeader(line.sliced(11));
            m_diff.files.push_back({path, path});
            m_isDiff = m_isInGitHeader = true;
        } else if (line.startsWith(u"diff ") || line.startsWith(u"Index: ")) {
            m_isInGitHeader = false;
        } else if (m_isInGitHeader) {
            readGitHeader(line, m_diff.files.back());
        } else {
            readOmission(line.toString());
        }
        return {};
    }

    static void readGitHeader(QStringView line, FileDiff &file)
    {
        // No file, and an empty one by SHA-1 and by SHA-256.
        static const QRegularExpression noContents(uR"(\.\.(0+\b|e69de29|473a0f4))"_s);
        if (line.startsWith(u"rename from "))
            file.oldPath = unquotedPath(line.sliced(12));
        else if (line.startsWith(u"rename to "))
            file.newPath = unquotedPath(line.sliced(10));
        else if (line.startsWith(u"copy to "))
            file.newPath = unquotedPath(line.sliced(8));
        else if (line.startsWith(u"new file "))
            file.oldPath.clear();
        else if (line.startsWith(u"deleted file "))
            file.newPath.clear();
        // The contents changed, and hunks follow unless git takes them to be binary.
        else if (line.startsWith(u"index "))
            file.withheld = !line.toString().contains(noContents);
    }

    /// diff -r only mentions a binary file, and one that a side lacks.
    void readOmission(const QString &line)
    {
        static const QRegularExpression omission(uR"(^Only in ([^:]+): (.+)|^Binary files .+? and (.+) differ$)"_s);
        const QRegularExpressionMatch match = omission.match(line);
        if (!match.hasMatch())
            return;
        const QString path = match.hasCaptured(3) ? match.captured(3) : match.captured(1) + u'/' + match.captured(2);
        m_diff.files.push_back({.newPath = pathInHeader(path).section(u'/', 1), .withheld = true});
        m_isDiff = true;
    }

    Done startFile(QString newPath)
    {
        removeSidePrefixes(m_oldPath, newPath);
        if (!std::exchange(m_isInGitHeader, false))
            m_diff.files.emplace_back();
        FileDiff &file = m_diff.files.back();
        // Git's header shows both prefixes even for a new file, so its path stands where the two differ by a prefix.
        const QString &named = newPath.isEmpty() ? file.oldPath : file.newPath;
        if (named.isEmpty() || !(newPath.endsWith(named) || named.endsWith(newPath)))
            file = {m_oldPath, newPath};
        if (m_oldPath.isEmpty())
            file.oldPath.clear();
        if (newPath.isEmpty())
            file.newPath.clear();
        file.withheld = false;
        m_isDiff = m_awaitsHunk = true;
        if (!file.newPath.isEmpty() && !m_paths.insert(file.newPath).second)
            return failure(
                Error::Kind::BadInput,
                Tr::tr(
                    "it changes %1 a second time, as a series of patches does; give one diff from the base to the head")
                    .arg(file.newPath));
        return {};
    }

    static Done wrongLength()
    {
        return failure(Error::Kind::BadInput, Tr::tr("the hunk does not have the length that its heading gives"));
    }

    Done startHunk(const QString &heading)
    {
        static const QRegularExpression range(uR"(^@@ -(\d{1,8})(?:,(\d{1,8}))? \+(\d{1,8})(?:,(\d{1,8}))? @@)"_s);
        const QRegularExpressionMatch match = range.match(heading);
        if (!match.hasMatch())
            return failure(Error::Kind::BadInput, Tr::tr("a hunk must begin as in “@@ -1,2 +1,3 @@”"));
        const auto length = [&](int group) { return match.hasCaptured(group) ? match.captured(group).toInt() : 1; };
        m_oldNumber = match.captured(1).toInt();
        m_newNumber = match.captured(3).toInt();
        m_oldLeft = length(2);
        m_newLeft = length(4);
        m_isDiff = true;
        m_awaitsHunk = m_hunkHasChange = false;
        m_diff.files.back().lines.push_back({.text = heading});
        return {};
    }

    Done readChange(QStringView line)
    {
        // Editors and mail strip the space from a blank line of context.
        const QChar sign = line.isEmpty() ? u' ' : line.front();
        if (sign == u'\\')
            return {};
        const bool isOld = sign == u' ' || sign == u'-';
        const bool isNew = sign == u' ' || sign == u'+';
        m_oldLeft -= int(isOld);
        m_newLeft -= int(isNew);
        if ((!isOld && !isNew) || m_oldLeft < 0 || m_newLeft < 0)
            return wrongLength();
        m_hunkHasChange = m_hunkHasChange || isOld != isNew;
        m_followsHunk = !isInHunk();
        if (m_followsHunk && !m_hunkHasChange)
            return failure(Error::Kind::BadInput, Tr::tr("the hunk adds and removes no line, as in a diff of words"));
        m_diff.files.back().lines.push_back({isOld ? std::optional(m_oldNumber++) : std::nullopt,
                                             isNew ? std::optional(m_newNumber++) : std::nullopt,
                                             line.mid(1).toString()});
        return {};
    }

    Diff m_diff;
    std::set<QString> m_paths;
    QString m_oldPath;
    int m_oldNumber = 0;
    int m_newNumber = 0;
    int m_oldLeft = 0;
    int m_newLeft = 0;
    bool m_hasText = false;
    bool m_isDiff = false;
    bool m_isInGitHeader = false;
    bool m_hunkHasChange = false;
    bool m_followsHunk = false;
    bool m_awaitsHunk = false;
};

} // namespace

Result<Diff> parseDiff(const QByteArray &bytes)
{
    return DiffReader().read(bytes);
}

Result<std::vector<DiffLine>> parseHunks(const QString &hunks)
{
    return DiffReader({FileDiff()}).read(hunks.toUtf8()).map([](Diff diff) {
        return std::move(diff.files.front().lines);
    });
}

} // namespace runboard
