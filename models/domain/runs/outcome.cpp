#include "models/domain/runs/outcome.h"

#include "models/domain/base/text.h"

namespace runboard {

namespace {

struct OutcomeNames
{
    const char *key;
    const char *text;
};

// In the order of the enum.
constexpr std::array<OutcomeNames, outcomeCount> outcomeNames{{
    {"failed", QT_TRANSLATE_NOOP("Runboard", "Failed")},
    {"timed_out", QT_TRANSLATE_NOOP("Runboard", "Timed out")},
    {"unstable", QT_TRANSLATE_NOOP("Runboard", "Unstable")},
    {"unstable", QT_TRANSLATE_NOOP("Runboard", "Allowed failure")},
    {"unknown", QT_TRANSLATE_NOOP("Runboard", "Unknown")},
    {"cancelled", QT_TRANSLATE_NOOP("Runboard", "Cancelled")},
    {"failed", QT_TRANSLATE_NOOP("Runboard", "Failed with another job")},
    {"waiting", QT_TRANSLATE_NOOP("Runboard", "Waiting")},
    {"running", QT_TRANSLATE_NOOP("Runboard", "Running")},
    {"queued", QT_TRANSLATE_NOOP("Runboard", "Queued")},
    {"passed", QT_TRANSLATE_NOOP("Runboard", "Passed")},
    {"skipped", QT_TRANSLATE_NOOP("Runboard", "Skipped")},
}};

} // namespace

QString outcomeKey(Outcome outcome)
{
    return QString::fromLatin1(outcomeNames.at(size_t(outcome)).key);
}

QString outcomeText(Outcome outcome)
{
    return Tr::tr(outcomeNames.at(size_t(outcome)).text);
}

QString causeKey(Cause cause)
{
    // In the order of the enum.
    constexpr std::array keys{"superseded", "fail-fast", "user", "timeout", "runner-lost", "unknown"};
    return QString::fromLatin1(keys.at(size_t(cause)));
}

} // namespace runboard
