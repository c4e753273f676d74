#pragma once

#include "models/index/index.h"
#include "models/topics/output/answer.h"
#include <QByteArrayList>

namespace runboard {

/// One subject: a tab of the window and, where it has an answer, a section of the report and perhaps a command.
struct Topic
{
    /// `runboard errors` and its like.
    struct Command
    {
        QString summary;
        QString searchHelp;
    };

    enum Trait : quint8 {
        /// It can show all projects at once.
        SpansProjects = 1,
        /// It has something to show where the period has no runs.
        NeedsNoRuns = 2,
        InReports = 4,
        /// A report on one run or pull request has it too.
        InRunReports = 8,
    };

    Tab tab;
    /// As `--page` and the command line take it, and as the settings name it.
    QString name;
    /// The title of its page, and its own.
    QString page;
    QString title;
    /// Its part of the manual.
    QString help;
    int traits = 0;
    /// Null for a view that no report has.
    Result<Answer> (*answer)(Index &, const Question &) = nullptr;
    /// For each of its lists, the name of its columns in the settings, which never changes. Empty for a view that is no
    /// list.
    QStringList lists;
    /// Where there are several.
    QStringList listTitles;
    QByteArrayList (*csvNames)() = nullptr;
    std::optional<Command> command;

    /// For where it stands without its page.
    QString fullTitle() const;
    bool has(Trait trait) const { return (traits & trait) != 0; }
    /// Otherwise the window says why there are no runs.
    bool hasContentIn(const Scope &scope) const;
    /// With the rows narrowed to the search.
    [[nodiscard]] Result<Answer> ask(Index &index, const Question &question) const;
};

/// In the order of `Tab`, of the sidebar and of a report.
const std::vector<Topic> &topics();
const Topic &topicOf(Tab tab);

/// The tabs of the page that has this one, and the first tab of each page.
std::vector<Tab> tabsBeside(Tab tab);
std::vector<Tab> firstTabs();

/// What `--page` takes, and where that leads.
QStringList pageNames();
std::optional<Place> placeNamed(const QString &name);

/// The `Place::key` with which the Overview judges its branch's latest commit.
inline constexpr QLatin1StringView latestCommitKey{"HEAD"};

/// Where a click on a notification of one project leads.
Place placeOfNotice(const Notice &notice);

} // namespace runboard
