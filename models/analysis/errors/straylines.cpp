#include "models/analysis/errors/straylines.h"

#include "models/domain/base/text.h"

#include <ranges>

namespace runboard {

void StrayLineGatherer::add(int line)
{
    m_kept.push_back(line);
    if (const std::optional<StrayLine> stray = StrayLine::of(m_blocks.text(line)))
        add(*stray);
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

void StrayLineGatherer::addOrigin(const LogBlock &test, int end)
{
    constexpr int linesBelowItsMessage = 30;
    int linesLeft = 12;
    static const QRegularExpression origin(
        uR"(^(> +(\d+ \| |(?!Task |Configure )\S)|at \S.*\.\w+:(line )?\d|File ".+", line \d|❯ .*\.\w+:\d|\S+\.\w+:\d+(: (in )?[\w.]*| \+0x\w+|:)?$))"_s);
    // These frames are not the project's, and some differ from run to run.
    static const QRegularExpression foreign(
        uR"(-packages[/\\]|node_modules|hostedtoolcache|/usr/|\bnode:|\bat (java|jdk|sun|org\.(junit|opentest4j|apache\.maven|gradle))\.)"_s);
    const int lastNumber =
        m_log.number(std::ranges::max(test.lines, {}, [&](int line) { return line < end ? line : -1; }))
        + linesBelowItsMessage;
    for (int line = test.line + 1; line < end && m_log.number(line) <= lastNumber && linesLeft > 0; ++line) {
        const QString text = m_blocks.text(line);
        if (!text.contains(origin) || text.contains(foreign))
            continue;
        --linesLeft;
        add(line);
        if (text.startsWith(u"File \"") && line + 1 < end && m_log.kind(line + 1) == Log::Kind::Plain)
            add(++line);
    }
}

void StrayLineGatherer::addValues(const LogBlock &block, const QString &key)
{
    static const QRegularExpression comparison(uR"( (==|!=|[<>]=?) |\b(want|[Ee]xpected|Received|exceed\w*)\b)"_s);
    static const QRegularExpression value(
        uR"((?<!at |id='|@)\b(\d{4}-\d\d-\d\d[T ][\d:.]+|0x[\da-f]{6,}\b|(?=[a-f]*\d)[\da-f]{7,}\b|\d[\d.]* ?[kKMG]i?B\b))"_s);
    const QStringList lines = (block.test.isEmpty() ? block.text : QStringList{block.cause}) + block.more;
    StrayLine stray{.key = key + u'='};
    for (const QString &line : lines.filter(comparison)) {
        for (const QRegularExpressionMatch &match : value.globalMatch(line)) {
            stray.text = stray.text.isEmpty() ? shortened(line, 120) : stray.text;
            stray.numbers += match.captured().remove(u' ') + u' ';
        }
    }
    if (!stray.text.isEmpty())
        add(stray);
}

void StrayLineGatherer::moveInto(FailureSet &set)
{
    for (StrayLine &line : std::views::values(m_lines))
        set.add(std::move(line));
}

} // namespace runboard
