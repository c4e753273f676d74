#pragma once

#include "models/analysis/history/errorgroups.h"
#include "models/domain/base/text.h"

namespace runboard {

QString errorClassText(ErrorClass errorClass);

/// "129 failed jobs had 19 causes.", their classes, and whether every log has been read. `projects` are those in view.
Summary errorsSummary(const ErrorList &list, const ErrorChoice &choice, const std::vector<Project> &projects);
/// Empty if there are none.
QString unreadLogsText(int count, const std::vector<Project> &projects);

/// A list's two lines: the test or the file and then the cause, or the cause and then what its jobs share.
Summary errorLines(const ErrorGroup &group, const QStringList &projectsInView);
/// "All 23 were on one machine, gpu-07." Empty if they share nothing.
QString sharedText(const ErrorGroup &group);
/// "first time", or "seen 23 times since 19 Dec".
QString historyText(const ErrorHistory &history);

/// Why a failed job has no error, or only a guess. `error` may be null.
QString errorCaveat(const Execution &job, const JobError *error);

} // namespace runboard
