#pragma once

#include "models/domain/base/timestamps.h"
#include "models/domain/codehost/coveragesettings.h"
#include "models/domain/projects/knownissue.h"
#include "models/domain/runs/abilities.h"
#include <QMap>
#include <QStringList>
#include <QUrl>

namespace runboard {

enum class ProjectId : qint64 {};

struct Workflow
{
    QString id;
    QString name;
    QString path;
    /// Neither disabled nor deleted.
    bool active = true;
    /// Disabled by the service, not by a person.
    bool lapsed = false;

    bool operator==(const Workflow &) const = default;
};

/// A workflow file from which the service starts no run, and of which no failed run tells.
struct UnusableWorkflow
{
    QString workflowId;
    QString branch;
    QString path;
    QString cause;
};

/// How far syncing has come.
struct SyncMarks
{
    /// When the newest runs were last seen on the server.
    std::optional<Time> syncedAt;
    /// When all runs that could still change were last listed.
    std::optional<Time> sweptAt;
    /// Every run from here to `sweptAt` is stored.
    std::optional<Time> listedFrom;
    /// The fingerprint of the token used: what one token was refused, another may get.
    QString credential;
    /// Why the server refused annotations, if it did.
    QString refusal;
    /// What the last sync could not fetch, and why.
    QStringList problems;
    /// The last sync did not even get the latest runs.
    bool attemptFailed = false;
    /// How far back runs are to be listed.
    std::optional<Time> wantedFrom;
    /// Every run that was created in these is stored.
    TimeRanges listed;
    /// The same for single branches, which are listed first.
    QMap<QString, TimeRanges> listedOnBranch;
    /// The last listing of history did not get to its end, so the next asks only for what is missing.
    bool listingWasCut = false;
    /// See `SyncHints`.
    QMap<QString, QString> hints;
    /// The stored runs and the choices for which no log was left to read.
    QString logsSettledFor;
    /// The same for test reports.
    QString testsSettledFor;
    /// How often each workflow and each name of an artifact has had no test report in `barrenWeek`, or -1 once it had
    /// one.
    QMap<QString, int> barrenSources;
    qint64 barrenWeek = 0;
    std::vector<UnusableWorkflow> unusableWorkflows;
    /// When the runs that are too old to change are listed a second time, as a filtered list can leave runs out.
    std::optional<Time> relistAt;
    /// What was stored before secrets were masked has been searched for the token too.
    bool isMaskedWithToken = false;

    /// They were made by a clock that was ahead.
    bool isAheadOf(Time now) const { return syncedAt > now + 1h; }
    /// Takes back whatever they claim for the time after `time`.
    void rewindTo(std::optional<Time> time);
};

/// The user's say in how one workflow's jobs are laid out.
struct AxisSettings
{
    QString pattern;
    /// New names, by the name that Runboard gave.
    QMap<QString, QString> names;

    bool operator==(const AxisSettings &) const = default;
};

/// Which runs' logs and artifacts are fetched without being asked for. The numbers are stored.
enum class Downloads : quint8 { All = 0, Watched = 1, None = 2 };

struct Preferences
{
    /// Beside the default branch.
    QStringList watchedBranches;
    /// By workflow id.
    QMap<QString, AxisSettings> axes;
    /// The state that each muted finding had, by its key.
    QMap<QString, QString> muted;
    /// The keys of the findings that the user has been shown, and when that last was.
    QStringList seen;
    std::optional<Time> lastLooked;
    CoverageSettings coverage;
    /// The `noticeKindKey()` of each kind of notice that is not wanted.
    QStringList silenced;
    /// The `attemptKey()` of each run whose end is to be told.
    QStringList awaitedRuns;
    /// The axes that the user has put down the side of a matrix and along its top, by "workflow id/matrix".
    QMap<QString, std::pair<QStringList, QStringList>> arrangements;
    Downloads downloads = Downloads::All;
    /// Dollars a minute, by a runner's labels in lower case.
    QMap<QString, double> prices;
    std::vector<KnownIssue> known;
    /// The folder of the clone in which Runboard was last asked about it.
    QString clone;
};

struct Project
{
    ProjectId id{};
    QString provider;
    /// The service's web address, such as https://github.com.
    QUrl server;
    /// The service's own id, which survives a rename.
    QString remoteId;
    QString name;
    QUrl url;
    QString defaultBranch;
    bool archived = false;
    /// Workflow ids; none means all.
    QStringList chosenWorkflows;
    SyncMarks marks;
    /// Absent where the service does not say.
    std::optional<bool> canWrite;
    Preferences preferences;
    /// Its service's; not stored.
    Abilities abilities;
    /// By workflow id, for those whose main branch is not `defaultBranch`: a Jenkins folder builds many repositories.
    QMap<QString, QString> ownDefaultBranches;
    /// It was deleted, and another project has its address. Its history stays, and it is no longer synced.
    bool replaced = false;
    bool isPublic = false;

    bool follows(const QString &workflowId) const
    {
        return chosenWorkflows.isEmpty() || chosenWorkflows.contains(workflowId);
    }
};

/// What an address names: a project, as far as the address tells, and perhaps one of its runs.
struct Address
{
    Project project;
    std::optional<Link> link;
    /// The page that it was read from.
    QUrl page;
    /// Nothing showed which service it is.
    bool isGuess = false;
    /// It names an owner of projects, whose name `project` has.
    bool isOwner = false;
};

/// Whether an address names this stored project.
bool isSameProject(const Project &stored, const Project &located);

} // namespace runboard
