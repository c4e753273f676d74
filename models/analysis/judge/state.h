#pragma once

#include <QString>
#include <algorithm>
#include <map>
#include <span>
#include <vector>

namespace runboard {

enum class ProblemState : quint8 { Broken, Flaky, Recovered, FailedOnce, Passed };

/// A failure that comes so many times in a row is no luck, whatever its past.
inline constexpr int failuresThatAlwaysConfirm = 3;
inline constexpr int longestShortStreak = 2;
inline constexpr int fewestShortStreaks = 3;

/// What is known of a problem, be it a job's, an error's or a test's.
struct ProblemEvidence
{
    /// In how many runs in a row it has failed on a watched branch, if it still stands there.
    int standingRuns = 0;
    int standingWorkflows = 0;
    /// It is a build or lint error.
    bool isDeterministic = false;
    /// The same failure has passed on a retry of its commit, or has come in short streaks.
    bool hasFlaked = false;
    /// These count the runs in which it has really run.
    int runs = 0;
    int failedRuns = 0;
    /// Since its last failure.
    int cleanRuns = 0;
    /// The length of its latest streak on a watched branch that is over.
    int lastStreakRuns = 0;
};

ProblemState stateOf(const ProblemEvidence &evidence);

/// Finds the failures of one problem that come in short, separate streaks. Each cause counts for itself, as two bugs
/// are not a flake.
template <typename Failure>
class ShortStreaks
{
public:
    /// `runs` is the streak's length. `causeOf` gives a text for a failure.
    void add(int runs, std::span<const Failure> failures, const auto &causeOf)
    {
        ++m_spells;
        if (runs <= longestShortStreak) {
            for (const Failure &failure : failures) {
                Cause &cause = m_causes[causeOf(failure)];
                cause.streaks += int(std::exchange(cause.latestStreak, m_spells) != m_spells);
                cause.failures.push_back(failure);
            }
        }
    }

    std::vector<Failure> flakes() const
    {
        std::vector<Failure> found;
        for (const auto &[name, cause] : m_causes) {
            if (cause.streaks >= fewestShortStreaks)
                found.insert(found.end(), cause.failures.begin(), cause.failures.end());
        }
        return found;
    }

private:
    struct Cause
    {
        int streaks = 0;
        int latestStreak = 0;
        std::vector<Failure> failures;
    };

    std::map<QString, Cause> m_causes;
    int m_spells = 0;
};

} // namespace runboard
