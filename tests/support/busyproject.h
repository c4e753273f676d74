#pragma once

#include "models/domain/codehost/pullrequest.h"

namespace runboard::test {

/// The history of a busy project, the same whenever it is generated. A run has 50 jobs, each with ten steps, a runner
/// of its own and an annotation. Of 20 runs, 8 are pushes to main, 11 are of a pull request and one is a nightly.
struct BusyProject
{
    /// 2,000 runs in 28 days.
    static constexpr Seconds gap{1210};

    qint64 runCount = 0;
    Time end;

    /// From 1. Those past `runCount` come in the seconds after the end.
    Run run(qint64 number) const;
    std::vector<Run> runs(qint64 first, qint64 last) const;
    /// The latest 20 are open.
    std::vector<PullRequest> pulls() const;

private:
    Time created(qint64 number) const;
};

} // namespace runboard::test
