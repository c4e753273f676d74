#pragma once

#include "models/analysis/overview/pages.h"

namespace runboard {

/// The tabs of the window's pages, in the order of `topics()`.
enum class Tab : quint8 {
    Overview,
    Problems,
    Errors,
    Tests,
    Annotations,
    Deprecations,
    MyPulls,
    Pulls,
    Deployments,
    Matrix,
    Commits,
    History,
    Runs,
    Cancellations,
    Coverage,
    Trends,
    Cost,
    Savings,
    Runners
};

/// Where something leads. What is absent stays as it is.
struct Place
{
    enum class RunView : quint8 { Summary, Log, Comparison };

    std::optional<ProjectId> project;
    std::optional<Tab> tab;
    /// What to choose on that tab, such as the key of a row.
    QString key;
    /// A run opens over the tab.
    std::optional<Link> run;
    RunView view = RunView::Summary;
    /// Narrows the Runs tab.
    std::optional<RunCriteria> criteria;
    /// A web page, which opens in the browser if the place has nothing else.
    QString url;
    /// Text for the clipboard, or a line of the project's clone for the editor. Neither moves the window.
    QString copy;
    std::optional<std::pair<QString, int>> sourceLine;

    static Place ofRun(const Link &link, RunView view = RunView::Summary) { return {.run = link, .view = view}; }
    static Place ofPull(qint64 number) { return {.tab = Tab::Pulls, .key = QString::number(number)}; }
    static Place ofFinding(const QString &key) { return {.tab = Tab::Problems, .key = key}; }
    static Place ofError(const QString &key) { return ofFinding(errorPrefix + key); }
    static Place ofTest(const QString &name) { return ofFinding(testPrefix + name); }

    bool isInWindow() const { return project || tab || run; }

    static constexpr QLatin1StringView errorPrefix{"error/"};
    static constexpr QLatin1StringView testPrefix{"test/"};
};

} // namespace runboard
