#pragma once

#include "models/domain/base/result.h"
#include "models/domain/base/text.h"

#include <QTextStream>

namespace runboard {

inline constexpr qsizetype longestTextLine = 8'000'000;

inline tl::unexpected<Error> failureAtLine(qint64 line, const QString &cause)
{
    return failure(Error::Kind::BadInput, Tr::tr("line %1: %2").arg(QString::number(line), cause));
}

/// The whole length if there is none. In short lines this is several times quicker than `indexOf`.
inline qsizetype lengthBefore(QStringView text, QChar separator)
{
    return std::ranges::find(text, separator) - text.begin();
}

/// Calls `visit(QStringView)` with each line, without its ending, until that returns a failure, which gains the line's
/// number. Returns how many lines there were. It reads in blocks, which is quicker than line by line.
template <typename Visit>
[[nodiscard]] Result<qint64> forEachLine(const QByteArray &bytes, Visit visit)
{
    QTextStream stream(bytes);
    qint64 number = 0;
    QString block;
    while (!stream.atEnd()) {
        block += stream.read(1 << 16);
        if (stream.atEnd() && !block.endsWith(u'\n'))
            block += u'\n';
        QStringView rest = block;
        for (qsizetype end = 0; (end = lengthBefore(rest, u'\n')) < rest.size(); rest = rest.sliced(end + 1)) {
            ++number;
            const QStringView line = rest.first(end > 0 && rest[end - 1] == u'\r' ? end - 1 : end);
            if (number == 1 && line.trimmed().contains(u'\r'))
                return failureAtLine(1, Tr::tr("its lines end in a lone CR; save it with LF or CRLF"));
            if (const Done done = visit(line); !done)
                return failureAtLine(number, done.error().message);
        }
        if (rest.size() > longestTextLine)
            return failureAtLine(number + 1, Tr::tr("it is past the limit of %L1 characters").arg(longestTextLine));
        block.remove(0, block.size() - rest.size());
    }
    return number;
}

} // namespace runboard
