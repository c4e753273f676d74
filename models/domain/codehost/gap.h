#pragma once

#include <QString>
#include <vector>

namespace runboard {

/// Something that was not read, or not settled, and that could change a verdict. It stays with the data that it belongs
/// to, so that nothing read is never taken for nothing there.
struct Gap
{
    /// The weightiest first. The numbers of those that records hold are stored.
    enum class Kind : quint8 {
        NotSynced = 0,
        WrongClock = 1,
        Stale = 2,
        SyncFailed = 3,
        InvalidWorkflow = 4,
        UnlistedRuns = 5,
        UnreadRuns = 6,
        UnknownResult = 7,
        UnreadLiveRun = 8,
        Unfinished = 9,
        Cancelled = 10,
        UnreadChecks = 11,
        RefusedChecks = 12,
        TooManyChecks = 13,
        UnreadRules = 14,
        MissingCheck = 15,
        AwaitedWorkflow = 16,
        UnreadLog = 17,
        TooManyFailures = 18,
        NoResult = 19,
    };

    Kind kind = Kind::NotSynced;
    /// What it is about: a file, a branch, a workflow or a check.
    QString subject;
    /// The cause, in the words of whoever gave it.
    QString detail;

    bool operator==(const Gap &) const = default;
};

using Gaps = std::vector<Gap>;

} // namespace runboard
