#include "models/analysis/messages/logdeprecations.h"

#include "models/analysis/messages/messagetext.h"
#include "models/domain/base/text.h"

#include <QRegularExpression>
#include <QSet>

namespace runboard {

std::vector<int> deprecationLines(const Log &log)
{
    constexpr size_t mostKept = 10;
    // Not a compiler's flags, nor a file's name.
    static const QRegularExpression warning(
        uR"(warn.*(?<![\w/-])deprecat|Deprecat\w*Warning|^\W*deprecat\w*:|\b(is|are|been) deprecated)"_s,
        QRegularExpression::CaseInsensitiveOption);
    std::vector<int> lines;
    QSet<QString> seen;
    for (int line = 0, triesLeft = 5000; line < log.lineCount() && lines.size() < mostKept && triesLeft > 0; ++line) {
        const std::string_view bytes(log.bytesOf(line).data(), size_t(log.bytesOf(line).size()));
        if (bytes.find("precat") == std::string_view::npos && bytes.find("PRECAT") == std::string_view::npos)
            continue;
        --triesLeft;
        if (const QString text = log.text(line).trimmed(); text.contains(warning) && !seen.contains(text)) {
            seen.insert(text);
            lines.push_back(line);
        }
    }
    return lines;
}

QList<Annotation> deprecationsIn(const Log &log)
{
    static const QRegularExpression located(uR"(^([^\s:()]+\.\w+)[:(](\d+)[\d:,)]*:\s+(.+))"_s);
    QList<Annotation> annotations;
    for (const int line : deprecationLines(log)) {
        Annotation &annotation = annotations.emplace_back(
            Annotation{.level = Annotation::Level::Warning, .message = log.text(line).trimmed(), .fromLog = true});
        if (const QRegularExpressionMatch match = located.match(annotation.message); match.hasMatch()) {
            annotation.path = masked(match.captured(1));
            annotation.line = match.captured(2).toInt();
            annotation.message = match.captured(3);
        }
    }
    return annotations;
}

} // namespace runboard
