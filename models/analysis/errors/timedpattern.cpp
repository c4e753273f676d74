#include "models/analysis/errors/timedpattern.h"

#define PCRE2_CODE_UNIT_WIDTH 16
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

} // namespace runboard
