#include "models/formats/coverage/readers.h"
#include "models/formats/textlines.h"
#include <QRegularExpression>

namespace runboard {

namespace {

/// Takes what stands before the first comma off `fields`.
QStringView takeField(QStringView &fields)
{
    const QStringView field = fields.first(lengthBefore(fields, u','));
    fields = fields.mid(field.size() + 1);
    return field;
}

void readLcovLine(QStringView fields, ReportBuilder &builder)
{
    const std::optional<qint64> number = wholeNumberIn(takeField(fields));
    const std::optional<bool> ran = countsAsRun(takeField(fields));
    if (!number || !ran)
        return builder.passOver(Tr::tr("a DA record needs a line number and a count, as in DA:12,3"));
    builder.addLine(number, *ran);
}

void readLcovBranch(QStringView fields, ReportBuilder &builder)
{
    const std::optional<qint64> line = wholeNumberIn(takeField(fields));
    // The branch's name may hold commas itself.
    const qsizetype lastComma = fields.lastIndexOf(u',');
    const QStringView count = fields.mid(lastComma + 1);
    const std::optional<bool> taken = count.startsWith(u'-') ? false : countsAsRun(count);
    if (!line || lastComma < 0 || !taken)
        return builder.passOver(
            Tr::tr("a BRDA record needs a line, a block, a branch and a count, as in BRDA:12,0,1,3"));
    // Not qHash, whose values may change: stored reports are merged with later ones by the order of these ids.
    quint32 id = 0;
    for (const QChar character : fields.first(lastComma))
        id = id * 65599 + 2 * character.unicode();
    builder.addBranch(line, id, *taken);
}

} // namespace

Done readLcov(const QByteArray &bytes, ReportBuilder &builder)
{
    bool inSection = false;
    const Result<qint64> lines = forEachLine(bytes, [&](QStringView line) {
        builder.moveToNextLine();
        line = line.trimmed();
        const std::u16string_view record(line.utf16(), size_t(line.size()));
        if (record.starts_with(u"DA:")) {
            readLcovLine(line.sliced(3), builder);
        } else if (record.starts_with(u"BRDA:")) {
            readLcovBranch(line.sliced(5), builder);
        } else if (record.starts_with(u"end_of_record")) {
            builder.endFile();
            inSection = false;
            // Reports that were joined with cat may have no line break between them.
            line = line.sliced(13);
        }
        if (line.startsWith(u"SF:")) {
            if (std::exchange(inSection, true))
                builder.passOver(Tr::tr("the file before this one has no end_of_record"));
            builder.startFile(line.sliced(3).toString());
        }
        return builder.checkLimits();
    });
    if (!lines)
        return failure(lines.error());
    if (inSection)
        return failureAtLine(*lines, Tr::tr("the report ends without end_of_record, so it is cut short"));
    return {};
}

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
