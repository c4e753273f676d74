#pragma once

#include <QStringList>

namespace runboard {

/// The pages, in the order of the sidebar.
enum class PageKey {
    Overview,
    Runs,
    Matrix,
    Errors,
    Trends,
    Annotations,
    Cancellations,
    Deprecations,
    Coverage,
    Pulls
};

/// As --page takes them, in the order of the enum.
QStringList pageNames();
QString pageTitle(PageKey page);

/// It can show all projects at once.
inline bool spansProjects(PageKey page)
{
    return page == PageKey::Overview || page == PageKey::Errors;
}

} // namespace runboard
