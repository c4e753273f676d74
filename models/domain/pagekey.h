#pragma once

#include <QStringList>
#include <vector>

namespace runboard {

/// The pages, in the order of the sidebar.
enum class PageKey {
    Overview,
    Matrix,
    Errors,
    Tests,
    Runs,
    Pulls,
    Readiness,
    Coverage,
    Trends,
    Cost,
    Annotations,
    Cancellations,
    Deprecations
};

std::vector<PageKey> allPages();
/// As --page takes them, in the order of the enum.
QStringList pageNames();
QString pageTitle(PageKey page);
/// The heading that it stands under in the sidebar.
QString pageGroup(PageKey page);
/// As QKeySequence reads it.
QString pageShortcut(PageKey page);
/// It can show all projects at once.
bool spansProjects(PageKey page);

} // namespace runboard
