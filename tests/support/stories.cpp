#include "tests/support/stories.h"

#include "models/domain/base/text.h"
#include "tests/support/fixtures.h"

#include <QRegularExpression>

namespace runboard::test {

std::vector<Run> runsOf(const QString &story, Seconds gap)
{
    const QStringList words = story.split(u' ');
    std::vector<Run> runs;
    for (const QString &word : words) {
        const auto parts = QRegularExpression(uR"(^(?:(\w+):)?([^=?]*)(?:=(\w+))?(\??)$)"_s).match(word);
        std::vector<Job> jobs;
        for (const auto &match : QRegularExpression(u"([a-zA-Z])([-_]?)"_s).globalMatch(parts.captured(2))) {
            const QString own = match.captured(1).isUpper() ? failed : passed;
            const QString mark = match.captured(2);
            jobs.push_back(job(match.captured(1).toLower(), mark == u"-" ? cancelled : mark == u"_" ? skipped : own));
        }
        const auto number = std::ssize(runs) + 1;
        Run next = run(number, jobs, noon - (words.size() + 1 - number) * gap);
        if (parts.hasCaptured(1))
            next = startedBy(parts.captured(1), next);
        if (parts.hasCaptured(3) || word == u"!")
            next = withStatus(next, word == u"!" ? u"startup_failure"_s : parts.captured(3));
        if (parts.capturedLength(4) > 0) {
            next.jobs.clear();
            next.fetchState = FetchState::JobsDue;
        }
        runs.push_back(next);
    }
    return runs;
}

std::vector<Run> randomHistory(QRandomGenerator &random, int count, Time end)
{
    const QStringList events{u"push"_s,
                             u"push"_s,
                             u"push"_s,
                             u"schedule"_s,
                             u"workflow_dispatch"_s,
                             u"repository_dispatch"_s,
                             u"pull_request"_s,
                             u"issue_comment"_s};
    QMap<QString, QStringList> jobsOf;
    for (const QString &event : events) {
        for (const QString &name : {u"build"_s, u"test (a)"_s, u"test (b)"_s, u"docs"_s}) {
            if ((jobsOf[event].isEmpty() || random.bounded(3) > 0) && !jobsOf[event].contains(name))
                jobsOf[event].append(name);
        }
    }
    const auto randomJob = [&](const QString &name) {
        const int draw = random.bounded(20);
        return job(name, draw < 2 ? failed : draw < 7 ? skipped : draw < 9 ? cancelled : passed);
    };

    std::vector<Run> runs;
    for (int number = 1; number <= count; ++number) {
        const QString &event = events[random.bounded(events.size())];
        std::vector<Job> jobs;
        std::ranges::transform(jobsOf[event], std::back_inserter(jobs), randomJob);
        Run next = startedBy(event, run(number, jobs, end - 2h * (count + 1 - number)));
        if (random.bounded(6) == 0)
            next = rerun(next, {randomJob(jobs[random.bounded(quint32(jobs.size()))].name)});
        if (next.status.outcome == Outcome::Failed && random.bounded(5) == 0)
            next = withStatus(next, cancelled);
        if (random.bounded(8) == 0)
            next.branch = u"topic"_s;
        runs.push_back(next);
    }
    return runs;
}

QMap<QString, Outcome> latestOwnResults(const std::vector<Run> &runs)
{
    QMap<QString, Outcome> results;
    for (const Run &run : runs) {
        if (run.branch != u"main" || run.event == u"pull_request" || run.event == u"issue_comment")
            continue;
        for (const Job &job : run.jobs) {
            if (job.status.outcome == Outcome::Passed || job.status.outcome == Outcome::Failed)
                results[job.name] = job.status.outcome;
        }
    }
    return results;
}

} // namespace runboard::test
