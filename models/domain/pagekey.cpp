#include "models/domain/pagekey.h"

#include "models/domain/base/text.h"

namespace runboard {

namespace {

struct PageFacts
{
    const char *name;
    const char *title;
    const char *group;
    const char *shortcut;
    bool spansProjects = false;
};

constexpr const char *health = QT_TRANSLATE_NOOP("Runboard", "Health");
constexpr const char *changes = QT_TRANSLATE_NOOP("Runboard", "Changes");
constexpr const char *upkeep = QT_TRANSLATE_NOOP("Runboard", "Upkeep");

constexpr std::array<PageFacts, 13> pageFacts{{
    {"overview", QT_TRANSLATE_NOOP("Runboard", "Overview"), health, "Ctrl+1", true},
    {"matrix", QT_TRANSLATE_NOOP("Runboard", "Matrix"), health, "Ctrl+2"},
    {"errors", QT_TRANSLATE_NOOP("Runboard", "Errors"), health, "Ctrl+3", true},
    {"tests", QT_TRANSLATE_NOOP("Runboard", "Tests"), health, "Ctrl+4", true},
    {"runs", QT_TRANSLATE_NOOP("Runboard", "Runs"), changes, "Ctrl+5"},
    {"pulls", QT_TRANSLATE_NOOP("Runboard", "Pull requests"), changes, "Ctrl+6", true},
    {"readiness", QT_TRANSLATE_NOOP("Runboard", "Readiness"), changes, "Ctrl+7"},
    {"coverage", QT_TRANSLATE_NOOP("Runboard", "Coverage"), changes, "Ctrl+8"},
    {"trends", QT_TRANSLATE_NOOP("Runboard", "Trends"), upkeep, "Ctrl+9"},
    {"cost", QT_TRANSLATE_NOOP("Runboard", "Time and cost"), upkeep, "Ctrl+0", true},
    {"annotations", QT_TRANSLATE_NOOP("Runboard", "Annotations"), upkeep, "Ctrl+Shift+A"},
    {"cancellations", QT_TRANSLATE_NOOP("Runboard", "Cancellations"), upkeep, "Ctrl+Shift+X"},
    {"deprecations", QT_TRANSLATE_NOOP("Runboard", "Deprecations"), upkeep, "Ctrl+Shift+D", true},
}};

} // namespace

std::vector<PageKey> allPages()
{
    std::vector<PageKey> pages(pageFacts.size());
    std::ranges::generate(pages, [next = 0]() mutable { return PageKey(next++); });
    return pages;
}

QStringList pageNames()
{
    QStringList names;
    for (const PageFacts &page : pageFacts)
        names.append(QString::fromLatin1(page.name));
    return names;
}

QString pageTitle(PageKey page)
{
    return Tr::tr(pageFacts.at(size_t(page)).title);
}

QString pageGroup(PageKey page)
{
    return Tr::tr(pageFacts.at(size_t(page)).group);
}

QString pageShortcut(PageKey page)
{
    return QString::fromLatin1(pageFacts.at(size_t(page)).shortcut);
}

bool spansProjects(PageKey page)
{
    return pageFacts.at(size_t(page)).spansProjects;
}

} // namespace runboard
