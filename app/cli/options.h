#pragma once

#include "models/domain/base/result.h"
#include "models/domain/codehost/coverage.h"
#include "models/domain/codehost/coveragesettings.h"
#include "models/topics/output/place.h"
#include <QMap>
#include <QSize>
#include <QStringList>

namespace runboard {

/// “Did you mean …?” with the nearest of `known`, or nothing if none is within a slip or two of `typed`.
QString suggestionFor(const QString &typed, const QStringList &known);

enum class ExitStatus { Done = 0, CheckFailed = 1, BadInput = 2, Incomplete = 3, Excused = 4 };

struct Options
{
    enum class Command {
        Window,
        Add,
        List,
        Remove,
        Sync,
        Status,
        Report,

        Why,
        Wait,
        Rerun,
        Log,
        Mcp,
        Fix,
        Watch,
        Export,
        Import,
        Help,
        Version,
        Coverage
    };

    Command command = Command::Window;
    /// Of a report that is on one topic alone.
    std::optional<Tab> topic;
    bool digest = false;
    /// The address or the project that the command is about; for help, the command.
    QString subject;
    QString dataDirectory;
    bool demo = false;

    QString page;
    QString screenshot;
    QString theme;
    std::optional<QSize> size;

    std::optional<Time> since;
    std::optional<Time> until;
    QStringList workflows;
    QString branch;
    QString commit;
    std::optional<qint64> runNumber;
    QString search;
    QString format;
    QString output;
    /// Of history.
    QString file;
    /// "test" or "digest".
    QString post;

    /// With the head's report as `subject`.
    QString base;
    QString diff;
    std::optional<Percent> failUnder;

    QString downloads;
    QStringList watched;
    QMap<QString, double> prices;
    QStringList coverageArtifacts;
    std::optional<int> coverageMegabytes;
    std::optional<CoverageSettings::Codecov> codecov;
    QUrl codecovServer;

    bool tray = false;
    std::optional<qint64> pullRequest;

    QString provider;
    /// "system" takes back an earlier one.
    QString caFile;
    QString proxy;
    bool allowsPlainHttp = false;
    bool yes = false;

    /// An assistant must not be talked into reaching a host of its choice.
    bool mayAddAddress = true;
    bool untilAllEnd = false;
    /// Only what is flaky runs again, or all that has failed.
    bool flaky = false;
    bool failed = false;
    Seconds timeout = 90min;
    std::optional<qint64> job;
    /// From 1, with both ends.
    std::optional<std::pair<int, int>> lines;
};

[[nodiscard]] Result<Options> parseOptions(const QStringList &arguments);

} // namespace runboard
