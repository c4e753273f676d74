#include "models/formats/coverage/readers.h"
#include "models/formats/coverage/reportbuilder.h"
#include "models/formats/textlines.h"

#include <QRegularExpression>

namespace runboard {

Result<CoverageReport> parseGoProfile(const QByteArray &bytes)
{
    constexpr qint64 longestBlock = 100'000;
    static const QRegularExpression block(uR"(^(\d{1,9})\.\d+,(\d{1,9})\.\d+ \d+ (\d+)$)"_s);

    ReportBuilder builder;
    QString file;
    const Result<qint64> lines = forEachLine(bytes, [&](QStringView line) -> Done {
        line = line.trimmed();
        // Profiles that were joined repeat the mode.
        if (line.isEmpty() || line.startsWith(u"mode:"))
            return {};
        const qsizetype colon = line.lastIndexOf(u':');
        const QRegularExpressionMatch match = block.match(line.sliced(colon + 1).toString());
        const qint64 first = match.capturedView(1).toLongLong();
        const qint64 last = match.capturedView(2).toLongLong();
        if (colon <= 0 || !match.hasMatch() || last < first)
            return failure(Error::Kind::BadInput,
                           Tr::tr("it is cut short, or not a block such as “file.go:1.2,3.4 1 0”"));
        if (last - first >= longestBlock)
            return failure(Error::Kind::BadInput, Tr::tr("a block is past the limit of %L1 lines").arg(longestBlock));

        Done done = line.first(colon) == file ? Done() : builder.startFile(file = line.first(colon).toString());
        const bool ran = countsAsRun(match.capturedView(3)).value_or(true);
        for (qint64 number = first; done && number <= last; ++number)
            done = builder.addLine(number, ran);
        return done;
    });
    return lines.and_then([&](qint64) { return std::move(builder).finish(); });
}

} // namespace runboard
