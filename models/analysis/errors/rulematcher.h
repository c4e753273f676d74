#pragma once

#include "models/analysis/errors/joberror.h"
#include "models/domain/projects/knownissue.h"
#include <QString>
#include <chrono>
#include <memory>
#include <optional>

namespace runboard {

/// A regular expression, in any letter case, whose search can be stopped. QRegularExpression's cannot, and PCRE2's own
/// limit counts anew from each position of the text.
class TimedPattern
{
public:
    explicit TimedPattern(const QString &pattern);

    bool isValid() const { return m_code != nullptr; }
    /// Absent if the time ran out.
    std::optional<bool> isIn(const QString &text, std::chrono::steady_clock::time_point deadline) const;

private:
    std::shared_ptr<void> m_code;
};

/// Applies a rule that someone else may have written. One that takes too long stops matching, and so excuses nothing.
class RuleMatcher
{
public:
    enum class Fault : quint8 { Empty, InvalidPattern, MatchesEverything, TooSlow };

    explicit RuleMatcher(KnownRule rule);

    const std::optional<Fault> &fault() const { return m_fault; }
    bool readsLogs() const { return !m_rule.excludesLog && !m_fault; }

    bool matches(const QStringList &lines);
    /// Its test is the first line, and its text follows.
    bool matches(const JobError &error);

private:
    static constexpr auto timeInHand = 100ms;

    bool isIn(const QString &line, qsizetype text);

    KnownRule m_rule;
    QList<TimedPattern> m_patterns;
    std::optional<Fault> m_fault;
    std::chrono::nanoseconds m_timeLeft = timeInHand;
};

/// One that matches this error again, whatever numbers it has then.
KnownRule ruleFor(const JobError &error);

} // namespace runboard
