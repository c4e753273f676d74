#pragma once

#include "models/domain/runs/run.h"

#include <QRandomGenerator>

namespace runboard {

/// Builds one made-up run: first its jobs, all passing, then what went wrong with them.
class SampleRun
{
public:
    using JobTest = std::function<bool(const Job &)>;

    SampleRun(Run head, QRandomGenerator &dice);

    /// It takes about `usual`, and is created `after` the start of the attempt.
    Job &addJob(const QString &name, const QString &labels, Seconds usual, Seconds after = 0s);
    /// With an empty `error`, the reason is only in the log.
    void fail(const JobTest &which, const Annotation &error, const QString &runner = {});
    /// Stops the jobs that have not ended `after` the start. Only every other one is told why, as on GitHub.
    void cancel(Seconds after, const QString &reason);
    void timeOut(const JobTest &which, Seconds limit);
    /// Starts the next attempt, in which the failed jobs pass.
    void rerunFailed();
    /// As it looks at `now`, which may be before its end.
    Run seenAt(Time now) &&;

private:
    Run m_run;
    QRandomGenerator &m_dice;
};

} // namespace runboard
