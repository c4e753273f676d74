#include "models/analysis/messages/logerrors.h"

#include "models/analysis/messages/message.h"
#include "models/analysis/messages/messagetext.h"
#include "models/domain/text.h"

#include <QRegularExpression>
#include <QSet>

namespace runboard {
namespace {

constexpr size_t mostErrorLines = 200;
constexpr qsizetype errorsKept = 3;
constexpr qsizetype deprecationsKept = 10;

enum class Telling { No, Echo, Yes };

Telling howTelling(const Log &log, int line)
{
    // Patterns are too slow for a million lines, and nearly none has one of these.
    constexpr std::array<std::string_view, 12> hints{"rror", "RROR",  "ERR!",      "FAIL",
                                                     "atal", "panic", "xception",  "undefined ref",
                                                     "***",  "E  ",   "not found", "egmentation"};
    static const QRegularExpression error(
        uR"(\b(error|ERROR|Error|fatal|FATAL)( ?[A-Z]+\d+|\[\w+\])?:\s|^\s*\[?(ERROR|FATAL)\]?\s+\w|^CMake Error|^[\w.]*(Error|Exception)(:|$)|^E {3}\S|^panic: | panicked at |)"
        uR"(undefined reference to|: command not found|^Segmentation fault|^\s*--- FAIL: |^FAIL(ED)?:? +\S+(::| - | \()|^\[ +FAILED +\] \w+[./]|\*\*\*(Failed|Exception|Timeout))"_s);
    static const QRegularExpression echo(
        uR"(^FAIL(ED)?\b|\*\*\* .*Error \d|^npm (ERR!|error)|^(collect2|clang(\+\+)?): error: (ld returned|linker command)|^error: (could not compile|aborting)|^ERROR: (Job failed|script returned exit code))"_s);

    const std::string_view bytes(log.bytesOf(line).data(), size_t(log.bytesOf(line).size()));
    if (log.kind(line) == Log::Kind::Error)
        return interpret({.message = log.text(line)}).noise ? Telling::No : Telling::Yes;
    if (log.kind(line) != Log::Kind::Plain || std::ranges::none_of(hints, [&](std::string_view hint) {
            return bytes.find(hint) != std::string_view::npos;
        }))
        return Telling::No;
    // The group that begins a step repeats its script, with every "error" that the script might print.
    if (const Log::Group *group = log.groupAt(line); group && log.bytesOf(group->first).startsWith("Run "))
        return Telling::No;
    const QString text = log.text(line);
    const bool isEcho = echo.match(text).hasMatch();
    if (error.match(text).hasMatch() && (!isEcho || text.startsWith(u"FAIL")))
        return Telling::Yes;
    return isEcho ? Telling::Echo : Telling::No;
}

std::vector<int> errorLinesIn(const Log &log, int from, int to)
{
    std::vector<int> errors;
    std::vector<int> echoes;
    for (int line = from; line < to && errors.size() < mostErrorLines; ++line) {
        const Telling telling = howTelling(log, line);
        if (telling == Telling::Yes || (telling == Telling::Echo && echoes.size() < mostErrorLines))
            (telling == Telling::Yes ? errors : echoes).push_back(line);
    }
    return errors.empty() ? echoes : errors;
}

Annotation annotationAt(const Log &log, int line, Annotation::Level level)
{
    static const QRegularExpression located(uR"(^([^\s:()]+\.\w+)[:(](\d+)[\d:,)]*:\s+(.+))"_s);
    Annotation annotation{.level = level, .message = log.text(line).trimmed(), .fromLog = true};
    if (const QRegularExpressionMatch match = located.match(annotation.message); match.hasMatch()) {
        annotation.path = masked(match.captured(1));
        annotation.line = match.captured(2).toInt();
        annotation.message = match.captured(3);
    }
    return annotation;
}

std::optional<int> firstMarkedError(const Log &log, int from = 0)
{
    for (int line = from; line < log.lineCount(); ++line) {
        if (log.kind(line) == Log::Kind::Error)
            return line;
    }
    return std::nullopt;
}

} // namespace

std::vector<int> errorLines(const Log &log)
{
    const std::optional<int> failure = firstMarkedError(log);
    int from = 0;
    int to = log.lineCount();
    for (const Log::Group &group : failure ? log.groups() : std::vector<Log::Group>()) {
        if (!log.bytesOf(group.first).startsWith("Run "))
            continue;
        if (group.first < *failure)
            from = group.first;
        else
            to = std::min(to, group.first);
    }
    return errorLinesIn(log, from, to);
}

std::optional<int> firstErrorLine(const Log &log, const std::vector<int> &errors)
{
    return errors.empty() ? firstMarkedError(log) : errors.front();
}

QList<Annotation> errorsAsAnnotations(const Log &log)
{
    QList<Annotation> annotations;
    for (const int line : errorLines(log)) {
        const Annotation annotation = annotationAt(log, line, Annotation::Level::Failure);
        if (annotations.size() < errorsKept && !annotations.contains(annotation))
            annotations.append(annotation);
    }
    return annotations;
}

QList<Annotation> deprecationsAsAnnotations(const Log &log)
{
    // Not a compiler's flags, nor a file's name.
    static const QRegularExpression warning(
        uR"(warn.*(?<![\w/-])deprecat|Deprecat\w*Warning|^\W*deprecat\w*:|\b(is|are|been) deprecated)"_s,
        QRegularExpression::CaseInsensitiveOption);
    QList<Annotation> annotations;
    for (int line = 0; line < log.lineCount() && annotations.size() < deprecationsKept; ++line) {
        const std::string_view bytes(log.bytesOf(line).data(), size_t(log.bytesOf(line).size()));
        if ((bytes.find("eprecat") == std::string_view::npos && bytes.find("EPRECAT") == std::string_view::npos)
            || !log.text(line).contains(warning))
            continue;
        if (const Annotation annotation = annotationAt(log, line, Annotation::Level::Warning);
            !annotations.contains(annotation))
            annotations.append(annotation);
    }
    return annotations;
}

QStringList newErrors(const Log &failing, const Log &passing)
{
    QSet<QString> known;
    for (const int line : errorLinesIn(passing, 0, passing.lineCount()))
        known.insert(masked(passing.text(line)));
    QStringList fresh;
    for (const int line : errorLinesIn(failing, 0, failing.lineCount())) {
        if (const QString key = masked(failing.text(line)); !known.contains(key)) {
            known.insert(key);
            fresh.append(failing.text(line).trimmed());
        }
    }
    return fresh;
}

} // namespace runboard
