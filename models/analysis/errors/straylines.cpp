#include "models/analysis/errors/straylines.h"

#include "models/domain/base/text.h"

#include <ranges>

namespace runboard {

void StrayLineGatherer::add(int line)
{
    m_kept.push_back(line);
    if (std::optional<StrayLine> stray = StrayLine::of(m_blocks.text(line))) {
        stray->numbers += BlockReader::digestIn(m_blocks.text(line));
        add(*stray);
    }
}

void StrayLineGatherer::addAfter(int lastRead, const LogStep &step)
{
    for (int line = step.end - 1; line > lastRead && m_log.number(step.end - 1) - m_log.number(line) < linesNearTheEnd;
         --line) {
        m_kept.push_back(line);
        const std::optional<LogBlock> known = m_blocks.blockAt(line);
        const bool isWrapper = known && known->kind() == ErrorRule::Kind::Wrapper;
        // A build tool may have run any other tool before its own last line.
        const bool endsATool = (known && known->kind() >= ErrorRule::Kind::Summary)
            || (isWrapper && known->rule->errorClass.value_or(ErrorClass::Build) != ErrorClass::Build);
        if (endsATool || ErrorRules::instance().isOfAPassingTest(m_blocks.text(line)))
            return;
        if (m_log.kind(line) == Log::Kind::Plain && !isWrapper && line != step.exit)
            add(line);
    }
}

void StrayLineGatherer::addAbove(int error, const LogStep &step)
{
    bool hasBegun = false;
    for (int line = error - 1; line >= step.first && m_log.number(error) - m_log.number(line) < linesNearTheEnd;
         --line) {
        m_kept.push_back(line);
        const bool isBlank = m_blocks.text(line).isEmpty();
        if (m_log.kind(line) != Log::Kind::Plain || (isBlank && hasBegun))
            return;
        hasBegun = hasBegun || !isBlank;
        add(line);
    }
}

void StrayLineGatherer::addWarnings(const LogStep &step)
{
    constexpr int linesSearched = 200;
    static const QRegularExpression warning(uR"(^\S*\d+:\d+:? +(warning\b|⚠))"_s);
    for (int line = step.end - 1; line >= step.first && m_log.number(step.end - 1) - m_log.number(line) < linesSearched;
         --line) {
        if (m_blocks.text(line).contains(warning))
            add(line);
    }
}

void StrayLineGatherer::addReport(const LogBlock &test, int end, int mostLines)
{
    static const QRegularExpression nextPart(
        uR"(^(=+ .* =+$|[-_]+ coverage: |Start +\d+: |\d+(/\d+|\)) +\S|\d+% tests passed|Ran \d+ test|(FAIL|Running|Passed|Finished in|> Task) |\[[-=]{10}\] |⎯+\[|# Subtest: ))"_s);
    // Frames that are not the project's differ from run to run, and the source around a failing line is no result.
    static const QRegularExpression aside(
        uR"(-packages[/\\]|node_modules|hostedtoolcache|/usr/|\bnode:|\bat (java|jdk|sun|org\.(junit|opentest4j|apache\.maven|gradle))\.|^\d* *\||^\.\.\. \d+ more$|^duration_ms: )"_s);
    for (int line = test.line + 1; line < end && m_log.number(line) - m_log.number(test.line) <= mostLines; ++line) {
        if (m_log.kind(line) == Log::Kind::Omission || std::ranges::count(test.lines, line) > 0)
            continue;
        const QString text = m_blocks.text(line);
        if (text.contains(nextPart) || ErrorRules::instance().isOfAPassingTest(text)) {
            m_kept.push_back(line);
            return;
        }
        if (!text.contains(aside))
            add(line);
    }
}

void StrayLineGatherer::addValues(const LogBlock &block, const QString &key)
{
    static const QRegularExpression comparison(uR"( (==|!=|[<>]=?) |\b(want|[Ee]xpected|Received|exceed\w*)\b)"_s);
    static const QRegularExpression value(
        uR"((?<!at |id='|@)\b(\d{4}-\d\d-\d\d[T ][\d:.]+|0x[\da-f]{6,}\b|(?=[a-f]*\d)[\da-f]{7,}\b|\d[\d.]* ?[kKMG]i?B\b))"_s);
    // A fixed port, a temporary file's own name, a quoted position or gap, a target, and Gradle's only detail.
    static const QRegularExpression chosen(
        uR"((?:localhost:|127\.0\.0\.1:|\bport[ =])\K\d{2,4}\b|/(?:tmp|[Tt]emp|_temp)/\S*?\K(?<=/)(?!tmp)[A-Za-z_-]+\.[a-z]+\b(?![\w./-])|(?:got|want) "[\w./]+:\K\d+:\d+|\w\K {2,}(?=\w[^'"]*['"],?$)|TargetFramework=\K[\w.-]+|Error at \w+\.(?:java|kt):\K\d+$)"_s);
    const QStringList lines = (block.test.isEmpty() ? block.text : QStringList{block.cause}) + block.more;
    StrayLine stray{.key = key + u'='};
    const auto take = [&stray](const QStringList &from, const QRegularExpression &pattern) {
        for (const QString &line : from) {
            for (const QRegularExpressionMatch &match : pattern.globalMatch(line)) {
                stray.text = stray.text.isEmpty() ? shortened(line, 120) : stray.text;
                stray.numbers += match.captured().replace(u' ', u'_') + u' ';
            }
        }
    };
    take(lines.filter(comparison), value);
    take(lines + QStringList{m_blocks.text(block.line)}, chosen);
    if (!stray.text.isEmpty())
        add(stray);
    for (const int line : block.lines) {
        if (!BlockReader::digestIn(m_blocks.text(line)).isEmpty())
            add(line);
    }
}

void StrayLineGatherer::moveInto(FailureSet &set)
{
    for (StrayLine &line : std::views::values(m_lines))
        set.add(std::move(line));
}

} // namespace runboard
