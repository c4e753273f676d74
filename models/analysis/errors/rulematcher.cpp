#include "models/analysis/errors/rulematcher.h"

#include "models/analysis/errors/testnames.h"
#include "models/domain/base/text.h"
#include <QRegularExpression>

#define PCRE2_CODE_UNIT_WIDTH 16
#include "models/analysis/messages/messagetext.h"
#include <pcre2.h>

namespace runboard {

namespace {

struct SearchLimit
{
    std::chrono::steady_clock::time_point deadline;
    unsigned steps = 0;
};

/// PCRE2 calls this before each item of the pattern.
int stopWhenLate(pcre2_callout_block * /*state*/, void *data)
{
    constexpr unsigned stepsBetweenLooks = 256;
    auto &limit = *static_cast<SearchLimit *>(data);
    const bool isLate = ++limit.steps % stepsBetweenLooks == 0 && std::chrono::steady_clock::now() > limit.deadline;
    return isLate ? PCRE2_ERROR_CALLOUT : 0;
}

/// An honest pattern needs a small part of this, so however many lines there are, it never runs out of time.
constexpr auto timeForALine = 200us;
constexpr qsizetype longestRuleText = 160;

QString asPattern(QString text)
{
    static const QRegularExpression varying(uR"((\b0x[0-9a-f]+\b|\b(?=[a-f]*\d)[0-9a-f]{7,}\b)|\d+)"_s,
                                            QRegularExpression::CaseInsensitiveOption);
    text = asLiteralPattern(text);
    QString pattern;
    qsizetype done = 0;
    for (const QRegularExpressionMatch &match : varying.globalMatch(text)) {
        pattern +=
            text.sliced(done, match.capturedStart() - done) + (match.hasCaptured(1) ? u"[0-9a-fx]+"_s : uR"(\d+)"_s);
        done = match.capturedEnd();
    }
    return pattern + text.sliced(done);
}

} // namespace

TimedPattern::TimedPattern(const QString &pattern)
{
    int error = 0;
    PCRE2_SIZE offset = 0;
    pcre2_code *code = pcre2_compile(pattern.utf16(), PCRE2_SIZE(pattern.size()),
                                     PCRE2_CASELESS | PCRE2_UTF | PCRE2_MATCH_INVALID_UTF | PCRE2_AUTO_CALLOUT, &error,
                                     &offset, nullptr);
    if (code)
        m_code = std::shared_ptr<pcre2_code>(code, pcre2_code_free);
}

std::optional<bool> TimedPattern::isIn(const QString &text, std::chrono::steady_clock::time_point deadline) const
{
    constexpr uint32_t mostKilobytes = 16'384;
    const std::unique_ptr<pcre2_match_context, decltype(&pcre2_match_context_free)> context(
        pcre2_match_context_create(nullptr), pcre2_match_context_free);
    const std::unique_ptr<pcre2_match_data, decltype(&pcre2_match_data_free)> data(pcre2_match_data_create(1, nullptr),
                                                                                   pcre2_match_data_free);
    SearchLimit limit{deadline};
    pcre2_set_callout(context.get(), stopWhenLate, &limit);
    pcre2_set_heap_limit(context.get(), mostKilobytes);
    const int result = pcre2_match(static_cast<const pcre2_code *>(m_code.get()), text.utf16(), PCRE2_SIZE(text.size()),
                                   0, 0, data.get(), context.get());
    return result < PCRE2_ERROR_NOMATCH ? std::nullopt : std::optional(result >= 0);
}

RuleMatcher::RuleMatcher(KnownRule rule)
    : m_rule(std::move(rule))
{
    if (m_rule.texts.isEmpty())
        m_fault = Fault::Empty;
    if (m_rule.isPattern) {
        for (const QString &text : std::as_const(m_rule.texts)) {
            if (!m_patterns.emplace_back(text).isValid())
                m_fault = Fault::InvalidPattern;
        }
    }
    const auto isMatchedBy = [this](const QString &line) { return matches(QStringList(m_rule.texts.size(), line)); };
    if (isMatchedBy({}) || (isMatchedBy(u"qzq"_s) && isMatchedBy(u"jxj"_s)))
        m_fault = Fault::MatchesEverything;
}

bool RuleMatcher::isIn(const QString &line, qsizetype text)
{
    if (!m_rule.isPattern)
        return line.contains(m_rule.texts[text]);
    const auto deadline = std::chrono::steady_clock::now() + m_timeLeft + timeForALine;
    const std::optional<bool> found = m_patterns[text].isIn(line, deadline);
    // What quick lines leave over is not saved up for a slow one.
    m_timeLeft = std::min<std::chrono::nanoseconds>(deadline - std::chrono::steady_clock::now(), timeInHand);
    if (!found)
        m_fault = Fault::TooSlow;
    return found.value_or(false);
}

bool RuleMatcher::matches(const QStringList &lines)
{
    qsizetype next = 0;
    for (auto line = lines.begin(); line != lines.end() && next < m_rule.texts.size() && !m_fault; ++line)
        next += int(isIn(*line, next));
    return next == m_rule.texts.size() && !m_fault;
}

bool RuleMatcher::matches(const JobError &error)
{
    return matches(QStringList{error.test} + printableLines(error.annotation.message)
                   << printable(error.cause) << error.headline());
}

KnownRule ruleFor(const JobError &error)
{
    const QString cause = printable(error.cause.isEmpty() ? firstLine(error.annotation.message) : error.cause)
                              .left(longestRuleText)
                              .trimmed();
    const QString test = splitTestName(error.test).second;
    KnownRule rule{.isPattern = std::ranges::any_of(cause, [](QChar each) { return each.isDigit(); })};
    // The numbers in a test's name tell it from others.
    if (!test.isEmpty())
        rule.texts.append(rule.isPattern ? QRegularExpression::escape(test) : test);
    if (!cause.isEmpty())
        rule.texts.append(rule.isPattern ? asPattern(cause) : cause);
    return rule;
}

} // namespace runboard
