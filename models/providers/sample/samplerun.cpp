#include "models/providers/sample/samplerun.h"

#include "models/domain/base/text.h"
#include "models/providers/github/githubparsers.h"

namespace runboard {
namespace {

Status sampleStatus(const QString &raw)
{
    return {raw, github::outcomeOf(raw)};
}

void endJob(Job &job, const QString &conclusion, const QStringList &errors)
{
    job.status = sampleStatus(conclusion);
    for (const QString &error : errors)
        job.annotations->append({Annotation::Level::Failure, error});
}

void addSteps(Job &job, Time now)
{
    constexpr std::array<std::pair<const char *, int>, 6> endsAtPercent{
        {{"Set up job", 2}, {"Check out", 5}, {"Configure", 14}, {"Build", 70}, {"Test", 99}, {"Complete job", 100}}};
    const Time end = job.completed.value_or(now);
    const bool passed = job.status.outcome == Outcome::Passed;
    const bool inTests =
        std::ranges::any_of(*job.annotations, [](const Annotation &note) { return note.path.startsWith(u"tests/"); });
    const int last = passed ? 6 : inTests ? 5 : 4;
    Time start = *job.started;
    for (int number = 1; number <= last; ++number) {
        const auto &[name, percent] = endsAtPercent.at(size_t(number - 1));
        const Time stop = number == last ? end : *job.started + (end - *job.started) * percent / 100;
        job.steps.push_back({number, QString::fromLatin1(name),
                             number == last ? job.status : sampleStatus(u"success"_s), start,
                             number == last ? job.completed : stop});
        start = stop;
    }
}

} // namespace

SampleRun::SampleRun(Run head, QRandomGenerator &dice)
    : m_run(std::move(head))
    , m_dice(dice)
{
    m_run.started = m_run.created;
}

Job &SampleRun::addJob(const QString &name, const QString &labels, Seconds usual, Seconds after)
{
    const int longestWait = labels.startsWith(u"macos") ? 210
        : labels.startsWith(u"self-hosted")             ? 120
        : labels.startsWith(u"windows")                 ? 50
                                                        : 18;
    const Time created = *m_run.started + after;
    const Time started = created + Seconds(m_dice.bounded(3, longestWait));
    return m_run.jobs.emplace_back(Job{
        .id = JobId(m_run.id.value.toLongLong() * 1000 + std::ssize(m_run.jobs)),
        .name = name,
        .status = sampleStatus(u"success"_s),
        .created = created,
        .started = started,
        .completed = started + usual * m_dice.bounded(94, 107) / 100,
        .hadRunner = true,
        .labels = labels,
        .runner = (labels.contains(u"gpu") ? u"gpu-%1"_s : u"GitHub Actions %1"_s).arg(m_dice.bounded(1, 40) % 7 + 1),
        .annotations = QList<Annotation>(),
    });
}

void SampleRun::fail(const JobTest &which, const Annotation &error, const QString &runner)
{
    for (Job &job : m_run.jobs) {
        if (!which(job))
            continue;
        job.completed = *job.started + (*job.completed - *job.started) * 2 / 5;
        if (!runner.isEmpty())
            job.runner = runner;
        if (!error.message.isEmpty())
            job.annotations->append(error);

        endJob(job, u"failure"_s, {u"Process completed with exit code 1."_s});
    }
}

void SampleRun::cancel(Seconds after, const QString &reason)
{
    const Time moment = *m_run.started + after;
    for (int stopped = 0; Job & job : m_run.jobs) {
        if (job.completed <= moment || job.status.outcome != Outcome::Passed)
            continue;
        job.completed = moment;
        if (job.started >= moment) {
            job.started = job.created = std::min(*job.created, moment);
            job.hadRunner = false;
            job.runner.clear();
            job.annotations->clear();
        }
        endJob(job, u"cancelled"_s, {stopped++ % 2 == 0 || !job.hadRunner ? reason : u"The operation was canceled."_s});
    }
}

void SampleRun::timeOut(const JobTest &which, Seconds limit)
{
    for (Job &job : m_run.jobs) {
        if (which(job)) {
            job.completed = *job.started + limit;
            endJob(job, u"cancelled"_s,
                   {u"The job has exceeded the maximum execution time of %1m0s"_s.arg(limit / 1min)});
        }
    }
}

void SampleRun::rerunFailed()
{
    const std::vector<Job> earlier = m_run.jobs;
    m_run.started = *std::ranges::max(earlier, {}, &Job::completed).completed + 9min;
    ++m_run.attempt;
    for (const Job &before : earlier) {
        Job &job = addJob(before.name, before.labels, (*before.completed - *before.started) * 5 / 2);
        job.attempt = m_run.attempt;
        if (before.status.outcome == Outcome::Passed) {
            job.started = before.started;
            job.completed = before.completed;
        }
    }
}

Run SampleRun::seenAt(Time now) &&
{
    m_run.status = sampleStatus(u"success"_s);
    m_run.updated = m_run.created;
    for (Job &job : m_run.jobs) {
        if (job.completed > now) {
            job.hadRunner = job.started < now;
            job.status = sampleStatus(job.hadRunner ? u"in_progress"_s : u"queued"_s);
            job.completed.reset();
            m_run.live = true;
        }
        if (job.hadRunner)
            addSteps(job, now);
        m_run.updated = std::max(m_run.updated, job.completed.value_or(now));
        if (job.attempt == m_run.attempt && job.status.outcome < m_run.status.outcome)
            m_run.status = job.status;
    }
    if (m_run.live)
        m_run.status = sampleStatus(u"in_progress"_s);
    return std::move(m_run);
}

} // namespace runboard
