#pragma once

#include "models/analysis/runs/explainedrun.h"
#include <QSet>
#include <map>

namespace runboard {

/// Which jobs of one attempt waited for which, and so decided its length. It points into its run.
class RunTiming
{
public:
    struct Leg
    {
        const Execution *job = nullptr;
        /// From the end of the leg before, or from the start of the attempt.
        Seconds queue{};
        Seconds work{};
    };

    RunTiming(const ExplainedRun &run, int attempt);

    /// The chain of jobs that ended last. Its times add up to the attempt's length.
    const std::vector<Leg> &path() const { return m_path; }
    /// Some link of the path is a guess from when jobs were created.
    bool isInferred() const { return m_isInferred; }
    bool isOnPath(const Execution *job) const { return std::ranges::count(m_path, job, &Leg::job) > 0; }
    /// How much later each job could have ended without making the attempt longer.
    QHash<const Execution *, Seconds> slack() const;
    /// The jobs that others wait for, apart from others that only gather results.
    QSet<const Execution *> prerequisites() const;

private:
    struct Node
    {
        const Execution *job = nullptr;
        /// Jobs with the same wait for the same others.
        QString family;
        Time started;
        Time completed;
    };

    struct Awaited
    {
        QSet<QString> families;
        /// It may wait for more than these.
        bool isOpen = true;
    };

    const Awaited &awaitedBy(const Node &node) const;
    bool isKnownToWait(const Node &node, const Node &other) const;
    /// What it waited for last, if anything, and whether that is a guess.
    std::pair<const Node *, bool> predecessorOf(const Node &node) const;
    /// Calls `use(job, its predecessor, one that it waited for)`, for jobs that ended later first.
    void forEachWait(const std::function<void(const Node &, const Node &, const Node &)> &use) const;

    const ExplainedRun &m_run;
    Time m_origin;
    /// By their ends.
    std::vector<Node> m_nodes;
    /// Of each family, any one job, skipped or not.
    QHash<QString, const Execution *> m_families;
    mutable std::map<QString, Awaited> m_awaited;
    std::vector<Leg> m_path;
    bool m_isInferred = false;
};

Time startOfAttempt(const ExplainedRun &run, int attempt);

} // namespace runboard
