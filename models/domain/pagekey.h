#pragma once

#include <QStringList>

namespace runboard {

/// The pages, in the order of the sidebar.
enum class PageKey { Overview, Runs, Matrix, Trends, Annotations, Cancellations, Deprecations, Coverage, Pulls };

/// As --page takes them, in the order of the enum.
QStringList pageNames();
QString pageTitle(PageKey page);

} // namespace runboard
