#include "models/formats/diffwriter.h"

#include <QByteArrayList>

namespace runboard {

namespace {

constexpr qsizetype contextLines = 3;

/// Each with its ending.
QByteArrayList wholeLinesOf(const QByteArray &file)
{
    QByteArrayList lines = file.split('\n');
    for (QByteArray &line : lines)
        line += '\n';
    lines.last().chop(1);
    if (lines.last().isEmpty())
        lines.removeLast();
    return lines;
}

QByteArray diffLine(char sign, const QByteArray &line)
{
    return sign + line + (line.endsWith('\n') ? "" : "\n\\ No newline at end of file\n");
}

} // namespace

QByteArray diffOfChangedLines(const QString &path, const QByteArray &before, const QByteArray &after)
{
    const QByteArrayList old = wholeLinesOf(before);
    const QByteArrayList now = wholeLinesOf(after);
    QList<std::pair<qsizetype, qsizetype>> hunks;
    for (qsizetype line = 0; line < old.size(); ++line) {
        if (old[line] == now[line])
            continue;
        if (hunks.isEmpty() || hunks.last().second < line - contextLines)
            hunks.append({std::max<qsizetype>(0, line - contextLines), 0});
        hunks.last().second = std::min(old.size(), line + contextLines + 1);
    }
    if (hunks.isEmpty())
        return {};

    const QByteArray name = path.toUtf8();
    const QByteArray nameEnd = name.contains(' ') ? "\t\n" : "\n";
    QByteArray diff = "diff --git a/" + name + " b/" + name + "\n--- a/" + name + nameEnd + "+++ b/" + name + nameEnd;
    for (const auto &[first, end] : std::as_const(hunks)) {
        const QByteArray range = QByteArray::number(first + 1) + ',' + QByteArray::number(end - first);
        diff += "@@ -" + range + " +" + range + " @@\n";
        for (qsizetype line = first; line < end; ++line)
            diff +=
                old[line] == now[line] ? diffLine(' ', old[line]) : diffLine('-', old[line]) + diffLine('+', now[line]);
    }
    return diff;
}

} // namespace runboard
