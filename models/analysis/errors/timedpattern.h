#pragma once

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

} // namespace runboard
