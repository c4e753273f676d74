#pragma once

#include "models/analysis/runs/explainedrun.h"
#include "models/domain/projects/project.h"

namespace runboard::test {

/// 2026-03-16, noon: the "now" of tests that need no real clock.
inline constexpr Time noon = std::chrono::sys_days(std::chrono::year(2026) / 3 / 16) + 12h;

/// A finished job, in GitHub's words. `errors` become its annotations.
Job job(const QString &name, const QString &status = QStringLiteral("success"), const QStringList &errors = {});

/// A push to main of the workflow "CI". Each job waits 10 s and runs for 60 s, and the worst gives the run's status.
Run run(qint64 number, std::vector<Job> jobs, Time created = noon);
/// The next attempt, an hour later, in which only `jobs` run again and the others are copied forward.
Run rerun(Run earlier, std::vector<Job> jobs);
Run withStatus(Run run, const QString &status);
Run startedBy(const QString &event, Run run);

/// `yaml` is its workflow's file.
ExplainedRunPtr explained(Run run, const QString &yaml = {});

/// Empty if it can be done.
QString whyNot(Action action, const ExplainedRun &run, const Project &project, bool hasToken, Time now);

inline const QString passed = QStringLiteral("success");
inline const QString failed = QStringLiteral("failure");
inline const QString skipped = QStringLiteral("skipped");
inline const QString cancelled = QStringLiteral("cancelled");

} // namespace runboard::test
