#include "models/domain/finding.h"

#include "models/domain/text.h"

namespace runboard {
namespace {

// In the order of the enum.
constexpr std::array<std::pair<const char *, const char *>, 7> findingWords{{
    {"broken", QT_TRANSLATE_NOOP("Runboard", "Broken")},
    {"did-not-run", QT_TRANSLATE_NOOP("Runboard", "Did not run")},
    {"flaky", QT_TRANSLATE_NOOP("Runboard", "Flaky")},
    {"slower", QT_TRANSLATE_NOOP("Runboard", "Slower")},
    {"deprecated", QT_TRANSLATE_NOOP("Runboard", "Deprecated")},
    {"fixed", QT_TRANSLATE_NOOP("Runboard", "Fixed")},
    {"coverage", QT_TRANSLATE_NOOP("Runboard", "Coverage")},
}};

} // namespace

QString findingKindKey(Finding::Kind kind)
{
    return QString::fromLatin1(findingWords.at(size_t(kind)).first);
}

QString findingKindText(Finding::Kind kind)
{
    return Tr::tr(findingWords.at(size_t(kind)).second);
}

} // namespace runboard
