#include "models/formats/unifieddiff.h"

#include "models/formats/textlines.h"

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
            bytes += isEscaped && quoted[at] == 't' ? '\t' : quoted[at];
        }
    }
    return QString::fromUtf8(bytes);
}

QString pathInHeader(QStringView header)
{
    const qsizetype tab = header.indexOf(u'\t');
    const QString path = unquotedPath(tab < 0 ? header.trimmed() : header.first(tab)).replace(u'\\', u'/');
    return path == u"/dev/null" ? QString() : path;
}

/// Takes off "a/" and "b/", or the other letters that git may be set to use.
void removeSidePrefixes(QString &oldPath, QString &newPath)
{
    static const QRegularExpression prefix(u"^[abciow12]/"_s);
    const auto fits = [](const QString &path) { return path.isEmpty() || path.contains(prefix); };
    if (fits(oldPath) && fits(newPath) && oldPath.left(2) != newPath.left(2)) {
        oldPath.remove(0, 2);
        newPath.remove(0, 2);
    }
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
        const Result<qint64> lines =
            forEachLine(bytes, [this](QStringView line) { return isInHunk() ? readChange(line) : readHeader(line); });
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
        if (line.startsWith(u"diff --git ")) {
            m_isDiff = true;
            m_isRenamed = false;
        } else if (line.startsWith(u"rename from ")) {
            m_diff.files.push_back({unquotedPath(line.sliced(12))});
        } else if (line.startsWith(u"rename to ") && !m_diff.files.empty()) {
            m_diff.files.back().newPath = unquotedPath(line.sliced(10));
            m_isRenamed = true;
        } else if (line.startsWith(u"--- ")) {
            m_oldPath = pathInHeader(line.sliced(4));
        } else if (line.startsWith(u"+++ ")) {
            QString newPath = pathInHeader(line.sliced(4));
            removeSidePrefixes(m_oldPath, newPath);
            if (!std::exchange(m_isRenamed, false))
                m_diff.files.push_back({m_oldPath, newPath});
            m_isDiff = m_awaitsHunk = true;
            if (!newPath.isEmpty() && !m_paths.insert(newPath).second)
                return failure(
                    Error::Kind::BadInput,
                    Tr::tr(
                        "it changes %1 a second time, as a series of patches does; give one diff from the base to the head")
                        .arg(newPath));
        } else if (line.startsWith(u"@@") && !m_diff.files.empty()) {
            return startHunk(line.toString());
        }
        return {};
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
        m_awaitsHunk = false;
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
            return failure(Error::Kind::BadInput, Tr::tr("the hunk does not have the length that its heading gives"));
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
    bool m_isRenamed = false;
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
