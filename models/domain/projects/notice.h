#pragma once

#include "models/domain/projects/project.h"
#include "models/domain/runs/run.h"

#include <map>

namespace runboard {

/// Something that happened, worth interrupting the user for.
struct Notice
{
    /// The most urgent first. The numbers are stored.
    enum class Kind : quint8 {
        Broken = 0,
        Worse = 1,
        Token = 2,
        Deployment = 3,
        Fixed = 4,
        Awaited = 5,
        OwnPull = 6,
        Coverage = 7,
        Deprecation = 8,
        Outage = 9,
    };

    Kind kind = Kind::Broken;
    ProjectId project{};
    Time time;
    QString title;
    QString body;
    /// Of the run that it opens, if it opens one.
    RunId run;
    Outcome outcome = Outcome::Unknown;
    /// Not stored.
    QString projectName;
    /// Its run's page.
    QString url;
    /// Rises with each notice of a project.
    qint64 serial = 0;
    /// The key of the finding that it is about, if there is one.
    QString problem;
};

/// The kinds that a rule can silence: all but what was asked for run by run.
inline constexpr std::array ruledNoticeKinds{
    Notice::Kind::Broken,      Notice::Kind::Worse,    Notice::Kind::Fixed,
    Notice::Kind::Outage,      Notice::Kind::OwnPull,  Notice::Kind::Deployment,
    Notice::Kind::Deprecation, Notice::Kind::Coverage, Notice::Kind::Token};

/// The name in `Preferences::silenced`, which never changes.
QString noticeKindKey(Notice::Kind kind);
/// As the end of "Notify me when".
QString noticeKindText(Notice::Kind kind);

/// What `Preferences::awaitedRuns` holds for this attempt.
inline QString attemptKey(const Run &run)
{
    return run.id.value + u'/' + QString::number(run.attempt);
}

/// The ways in which notices reach people. The numbers are stored.
enum class NoticeChannel : quint8 { Desktop = 0, Terminal = 1, Webhook = 2 };

/// What the user has been told of one project, so that nothing is told twice.
struct NoticeLedger
{
    /// When its first sync ended: what happened before that is history, not news.
    std::optional<Time> since;
    /// By workflow and branch, the jobs and errors whose failure is no longer news, and those of them that were never
    /// told.
    std::map<std::string, QStringList> broken;
    std::map<std::string, QStringList> untold;
    /// With the day on which each was last in view, after which it is eventually forgotten.
    std::map<std::string, Time> told;
    /// Newest first.
    std::vector<Notice> history;
    /// The serial number of the last notice that each channel has delivered, from its first use on.
    std::map<NoticeChannel, qint64> delivered;
};

} // namespace runboard
