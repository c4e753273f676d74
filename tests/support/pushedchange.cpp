#include "tests/support/pushedchange.h"

namespace runboard::test {

PushedChange::PushedChange()
{
    now = systemTime();
    const QString base = clone.commit(u"src/stats.py"_s, "def mean(values):\n    return 0\n");
    clone.git({u"switch"_s, u"--create"_s, u"topic-7"_s});
    pull = pullRequest(7, clone.commit(u"src/stats.py"_s, "def mean(values):\n    return 1 / len(values)\n"), base,
                       now - 30min);
    pull.author = FakeGitHub::login;
    clone.git({u"remote"_s, u"add"_s, u"origin"_s, github.address()});
    clone.git({u"update-ref"_s, u"refs/remotes/origin/topic-7"_s, pull.head});
    github->codeHost.pulls = {pull};

    addRun({}, now - 20h);
    for (const Seconds age : {18h, 15h}) {
        Run &flaked = addRun({{u"net"_s, flake}}, now - age);
        flaked = rerun(flaked, {job(u"net"_s)});
    }
    addRun({{u"windows"_s, onMain}}, now - 5h).commit = base;
}

Run &PushedChange::addRun(const QMap<QString, QByteArray> &failures, Time created, const QString &status)
{
    std::vector<Job> jobs;
    for (const QString &name : {u"test"_s, u"net"_s, u"windows"_s})
        jobs.push_back(job(name, failures.contains(name) ? failed : status));
    const FakeGitHub::Access server = github.operator->();
    Run &added = server->runs.emplace_back(run(std::ssize(server->runs) + 1, jobs, created));
    if (status != passed && status != cancelled)
        added = withStatus(added, status);
    for (const Job &each : added.jobs)
        server->downloads[qint64(each.id)] = "##[group]Run pytest\npytest\n##[endgroup]\n" + failures.value(each.name)
            + "\n##[error]Process completed with exit code 1.\n";
    return added;
}

Run &PushedChange::addOwnRun(const QMap<QString, QByteArray> &failures, const QString &status)
{
    Run &added = addRun(failures, now - 20min, status);
    return added = runOf(pull, added);
}

} // namespace runboard::test
