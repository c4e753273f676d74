#pragma once

#include "models/domain/run.h"

namespace runboard {

/// Something that a maintainer should know.
struct Finding
{
    enum class Kind : quint8 { Broken, DidNotRun, Flaky, Slower, Deprecated, Fixed, Coverage };

    Kind kind = Kind::Broken;
    /// The same for as long as it is the same finding.
    QString key;
    /// Changes when the finding does, which ends a mute.
    QString state;
    QString text;
    QString detail;

    QString workflow;
    QStringList jobs;
    /// The sets of axis values that its verdict names: none, one or two.
    QList<QList<std::pair<QString, QString>>> causes;
    /// Commits. A breakage with no last good one began before the stored history.
    QString firstBad;
    QString lastGood;
    /// Failed runs, flakes, slower passes or jobs affected.
    int count = 0;
    /// When it broke, slowed or was fixed.
    Time when;
    /// A deprecation whose date has passed or is near.
    bool urgent = false;
    bool muted = false;

    /// The run or job that shows it.
    std::optional<Link> evidence;
    /// The `jobKey()` of that job.
    QString jobKey;
    /// Of a breakage: what fails, without where.
    QString diagnosis;
};

/// The name in reports, which never changes.
QString findingKindKey(Finding::Kind kind);
QString findingKindText(Finding::Kind kind);

} // namespace runboard
