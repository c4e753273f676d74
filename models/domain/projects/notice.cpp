#include "models/domain/projects/notice.h"

#include "models/domain/base/text.h"

namespace runboard {
namespace {

// In the order of the enum.
constexpr std::array<std::pair<const char *, const char *>, 10> noticeWords{{
    {"broken", QT_TRANSLATE_NOOP("Runboard", "a watched branch breaks")},
    {"worse", QT_TRANSLATE_NOOP("Runboard", "a broken branch gets worse")},
    {"token", QT_TRANSLATE_NOOP("Runboard", "the token stops working")},
    {"deployment", QT_TRANSLATE_NOOP("Runboard", "a deployment fails")},
    {"fixed", QT_TRANSLATE_NOOP("Runboard", "a watched branch is fixed")},
    {"awaited", QT_TRANSLATE_NOOP("Runboard", "a run that I wait for ends")},
    {"own-pull", QT_TRANSLATE_NOOP("Runboard", "a run of my own pull request ends")},
    {"coverage", QT_TRANSLATE_NOOP("Runboard", "coverage drops by at least")},
    {"deprecation", QT_TRANSLATE_NOOP("Runboard", "a deprecation is new, or due in 14 days")},
    {"outage", QT_TRANSLATE_NOOP("Runboard", "a failure hits everyone")},
}};

} // namespace

QString noticeKindKey(Notice::Kind kind)
{
    return QString::fromLatin1(noticeWords.at(size_t(kind)).first);
}

QString noticeKindText(Notice::Kind kind)
{
    return Tr::tr(noticeWords.at(size_t(kind)).second);
}

} // namespace runboard
