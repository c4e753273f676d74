#pragma once

#include "tests/support/fakegithub.h"
#include <QRandomGenerator>
#include <set>

namespace runboard::test {

/// A made-up repository whose truth is known. It works that out by itself, from what it has put in, and shares no rule
/// with the program.
class World
{
public:
    /// What `status` has to exit with.
    enum Truth : quint8 { Good = 0, Bad = 1, Open = 3 };

    struct Question
    {
        QString commit;
        /// Each of these ways of choosing it.
        QList<QStringList> choices;
        Truth truth = Open;
    };

    World(quint32 seed, Time now);

    /// Makes one more thing go wrong, which only a further sync can learn of.
    void worsen();
    void serve(FakeGitHub &github) const;

    Truth health() const;
    std::vector<Question> questions() const;
    /// Whether a red job of a pull request has nothing but what its base has, and the known flake.
    bool isExcusable(qint64 pull, const QString &jobName) const;
    const std::vector<PullRequest> &pulls() const { return m_pulls; }

private:
    using Bugs = std::set<int>;

    bool chance(int percent) { return m_random.bounded(100) < percent; }
    Job jobWith(const QString &name, const Bugs &bugs) const;
    Run &add(const QString &workflow, const QString &event, const QString &branch, const QString &commit,
             const std::map<QString, Bugs> &jobs);
    void addOddEnding(Run &run);
    void addStatuses(const QString &commit);
    void addMain();
    void addTag();
    void addPull();
    /// The latest result of each job on main, up to and including a commit.
    std::map<QString, bool> passesOnMain(const QString &lastCommit) const;
    Truth readinessOf(const QString &commit) const;

    QRandomGenerator m_random;
    Time m_clock;
    /// Oldest first.
    std::vector<Run> m_runs;
    std::map<JobId, Bugs> m_bugs;
    QStringList m_main;
    /// Its latest result of each job.
    std::map<QString, Bugs> m_bugsOnMain;
    QMap<QString, QString> m_tags;
    std::vector<PullRequest> m_pulls;
    QMap<QString, std::vector<Check>> m_statuses;
    bool m_requiresLab = false;
    bool m_hasFlaked = false;
};

} // namespace runboard::test
