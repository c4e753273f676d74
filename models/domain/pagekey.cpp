#include "models/domain/pagekey.h"

#include "models/domain/text.h"

namespace runboard {
namespace {

constexpr std::array<std::pair<const char *, const char *>, 13> pageWords{{
    {"overview", QT_TRANSLATE_NOOP("Runboard", "Overview")},
    {"runs", QT_TRANSLATE_NOOP("Runboard", "Runs")},
    {"matrix", QT_TRANSLATE_NOOP("Runboard", "Matrix")},
    {"errors", QT_TRANSLATE_NOOP("Runboard", "Errors")},
    {"tests", QT_TRANSLATE_NOOP("Runboard", "Tests")},
    {"trends", QT_TRANSLATE_NOOP("Runboard", "Trends")},
    {"cost", QT_TRANSLATE_NOOP("Runboard", "Time and cost")},
    {"annotations", QT_TRANSLATE_NOOP("Runboard", "Annotations")},
    {"cancellations", QT_TRANSLATE_NOOP("Runboard", "Cancellations")},
    {"deprecations", QT_TRANSLATE_NOOP("Runboard", "Deprecations")},
    {"coverage", QT_TRANSLATE_NOOP("Runboard", "Coverage")},
    {"pulls", QT_TRANSLATE_NOOP("Runboard", "Pull requests")},
    {"readiness", QT_TRANSLATE_NOOP("Runboard", "Readiness")},
}};

} // namespace

QStringList pageNames()
{
    QStringList names;
    for (const auto &[name, title] : pageWords)
        names.append(QString::fromLatin1(name));
    return names;
}

QString pageTitle(PageKey page)
{
    return Tr::tr(pageWords.at(size_t(page)).second);
}

} // namespace runboard
