#pragma once

#include <QStringList>

namespace runboard {

/// The pages, in the order of the sidebar.
enum class PageKey {
    Overview,
    Runs,
    Matrix,
    Errors,
    Tests,
    Trends,
    Cost,
    Annotations,
    Cancellations,
    Deprecations,
    Coverage,
    Pulls,
    Readiness
};

/// As --page takes them, in the order of the enum.
QStringList pageNames();
QString pageTitle(PageKey page);

/// It can show all projects at once.
inline bool spansProjects(PageKey page)
{
    return page == PageKey::Overview || page == PageKey::Errors || page == PageKey::Tests
        || page == PageKey::Deprecations;
}

/// So many have a key, from Ctrl+1 to Ctrl+0.
inline constexpr int pagesWithAKey = 10;

} // namespace runboard
