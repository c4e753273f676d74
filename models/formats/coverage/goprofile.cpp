#include "models/formats/coverage/readers.h"
#include "models/formats/textlines.h"

#include <QRegularExpression>

namespace runboard {

Done readGoProfile(const QByteArray &bytes, ReportBuilder &builder)
{
    constexpr qint64 longestBlock = 100'000;
    static const QRegularExpression block(uR"(^(\d{1,9})\.\d+,(\d{1,9})\.\d+ \d+ (\d+)$)"_s);

    QString file;
    bool lastIsWhole = true;
    const Result<qint64> lines = forEachLine(bytes, [&](QStringView line) {
        builder.moveToNextLine();
        line = line.trimmed();
        lastIsWhole = true;
        // Profiles that were joined repeat the mode.
        if (line.isEmpty() || line.startsWith(u"mode:"))
            return Done();
        const qsizetype colon = line.lastIndexOf(u':');
        const QRegularExpressionMatch match = block.match(line.sliced(colon + 1).toString());
        const qint64 first = match.capturedView(1).toLongLong();
        const qint64 last = match.capturedView(2).toLongLong();
        lastIsWhole = colon > 0 && match.hasMatch();
        if (!lastIsWhole || last < first) {
            builder.passOver(Tr::tr("it is not a block such as “file.go:1.2,3.4 1 0”"));
        } else if (last - first >= longestBlock) {
            builder.passOver(Tr::tr("a block is past the limit of %L1 lines").arg(longestBlock));
        } else {
            if (line.first(colon) != file)
                builder.startFile(file = line.first(colon).toString());
            const bool ran = countsAsRun(match.capturedView(3)).value_or(true);
            for (qint64 number = first; number <= last; ++number)
                builder.addLine(number, ran);
        }
        return builder.checkLimits();
    });
    if (!lines)
        return failure(lines.error());
    if (!lastIsWhole && !bytes.right(2).contains('\n'))
        return failureAtLine(*lines, Tr::tr("it is cut short in the middle of a block"));
    return {};
}

} // namespace runboard
