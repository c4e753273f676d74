#include "tests/support/busyproject.h"

#include "models/domain/base/text.h"
#include "tests/support/fakecodehost.h"
#include "tests/support/fixtures.h"

#include <QCryptographicHash>
#include <QRandomGenerator>

namespace runboard::test {
namespace {

constexpr qint64 runsInACycle = 20;
constexpr qint64 pushesInACycle = 8;

QString busyCommit(qint64 number)
{
    return QString::fromLatin1(QCryptographicHash::hash(QByteArray::number(number), QCryptographicHash::Sha1).toHex());
}

/// Of a hundred runs, 12 fail on one compiler, 8 are superseded and 2 have a flaky job.
std::vector<Job> busyJobs(qint64 number, int luck)
{
    static const QStringList systems = u"ubuntu-24.04 ubuntu-26.04 macos-15 windows-2025 debian-13"_s.split(u' ');
    static const QStringList compilers = u"gcc-13 gcc-14 gcc-15 clang-18 clang-19"_s.split(u' ');
    std::vector<Job> jobs;
    for (int index = 0; index < 50; ++index) {
        const QString &compiler = compilers[index / 2 % 5];
        const QString name =
            u"test (%1, %2, %3)"_s.arg(systems[index / 10], compiler, index % 2 ? u"Debug"_s : u"Release"_s);
        if (luck < 12 && compiler == compilers[number % 5])
            jobs.push_back(job(name, failed, {u"no member named 'field%1' in 'Mesh'"_s.arg(number % 400)}));
        else if (luck >= 12 && luck < 20 && index % 3 != 0)
            jobs.push_back(
                job(name, cancelled, {u"Canceling since a higher priority waiting request for 'ci' exists"_s}));
        else if (luck >= 20 && luck < 22 && index == 7)
            jobs.push_back(job(name, failed, {u"halo_exchange timed out in process %1"_s.arg(number)}));
        else
            jobs.push_back(job(name));
        jobs.back().labels = systems[index / 10];
        jobs.back().annotations->append(
            {Annotation::Level::Warning,
             u"Node.js 20 actions are deprecated. Please update the following actions to use Node.js 24: actions/cache@v4."_s});
    }
    return jobs;
}

void addBusyDetails(Run &run, QRandomGenerator &random)
{
    run.url = u"https://git.example/acme/app/actions/runs/"_s + run.id.value;
    for (Job &each : run.jobs) {
        each.started = *each.created + Seconds(random.bounded(60));
        each.completed = *each.started + Seconds(400 + random.bounded(40));
        each.runner = u"GitHub Actions %1"_s.arg(qint64(each.id));
        each.url = u"%1/job/%2"_s.arg(run.url).arg(qint64(each.id));
        for (int step = 0; step < 10; ++step)
            each.steps.push_back({step + 1, u"Run step number %1"_s.arg(step),
                                  step == 9 ? each.status : Status{passed, Outcome::Passed}, *each.started + step * 40s,
                                  *each.started + (step + 1) * 40s});
        run.updated = std::max(run.updated, *each.completed);
    }
}

} // namespace

Time BusyProject::created(qint64 number) const
{
    return end - 2h + (number > runCount ? Seconds(1) : gap) * (number - runCount);
}

Run BusyProject::run(qint64 number) const
{
    QRandomGenerator random{quint32(number)};
    const int luck = random.bounded(100);
    Run made = test::run(number, busyJobs(number, luck), created(number));
    addBusyDetails(made, random);
    if (luck >= 20 && luck < 22)
        made = rerun(made, {job(made.jobs[7].name)});
    made.commit = busyCommit(number);

    const qint64 place = number % runsInACycle;
    if (place == pushesInACycle) {
        made.workflowId = u"2"_s;
        made.workflow = u"Nightly"_s;
        made.workflowPath = u".github/workflows/nightly.yml"_s;
        made.event = u"schedule"_s;
    } else if (place > pushesInACycle) {
        made.event = u"pull_request"_s;
        made.branch = u"topic-%1"_s.arg(number / runsInACycle + 1);
    }
    return made;
}

std::vector<Run> BusyProject::runs(qint64 first, qint64 last) const
{
    std::vector<Run> all;
    for (qint64 number = std::max<qint64>(first, 1); number <= last; ++number)
        all.push_back(run(number));
    return all;
}

std::vector<PullRequest> BusyProject::pulls() const
{
    std::vector<PullRequest> all;
    for (qint64 start = 0; start + runsInACycle <= runCount; start += runsInACycle) {
        const qint64 last = start + runsInACycle - 1;
        PullRequest &pull = all.emplace_back(pullRequest(start / runsInACycle + 1, busyCommit(last),
                                                         busyCommit(start + 1), created(start + pushesInACycle)));
        pull.updated = created(last);
        if (runCount - start > 20 * runsInACycle) {
            pull.state = PullRequest::State::Merged;
            pull.closed = pull.updated;
        }
    }
    return all;
}

} // namespace runboard::test
