#include "tests/support/world.h"

#include "models/domain/base/text.h"
#include "tests/support/fixtures.h"
#include <ranges>

namespace runboard::test {

namespace {

/// It fails now and then, and passes on a retry. The others fail every time.
constexpr int flake = 0;
const QString lab = QStringLiteral("hardware-lab");

/// Bugs are near misses of each other: the same test in another file, or with another value.
QByteArray logOf(const std::set<int> &bugs)
{
    QString log = u"##[group]Run pytest\n##[endgroup]\n"_s;
    for (const int bug : bugs) {
        log += u"FAILED tests/%1/test_shop.py::test_%2 - assert %3 == 7\n"_s.arg(bug % 2 == 0 ? u"cart"_s : u"orders"_s)
                   .arg(QChar(u'a' + bug / 4))
                   .arg(bug % 4 / 2 + 1);
    }
    return (log + u"##[error]Process completed with exit code 1.\n"_s).toUtf8();
}

std::vector<const Job *> lastAttemptOf(const Run &run)
{
    std::vector<const Job *> jobs;
    for (const Job &job : run.jobs) {
        if (job.attempt == run.attempt)
            jobs.push_back(&job);
    }
    return jobs;
}

} // namespace

World::World(quint32 seed, Time now)
    : m_random(seed)
    , m_clock(now - Days(5))
{
    m_requiresLab = chance(35);
    for (int commits = 2 + m_random.bounded(4); commits > 0; --commits) {
        addMain();
        if (chance(30))
            addTag();
    }
    for (int pulls = 1 + m_random.bounded(3); pulls > 0; --pulls)
        addPull();
}

Job World::jobWith(const QString &name, const Bugs &bugs) const
{
    return job(name, bugs.empty() ? passed : failed);
}

Run &World::add(const QString &workflow, const QString &event, const QString &branch, const QString &commit,
                const std::map<QString, Bugs> &jobs)
{
    std::vector<Job> listed;
    listed.reserve(jobs.size());
    for (const auto &[name, bugs] : jobs)
        listed.push_back(jobWith(name, bugs));
    Run &added = m_runs.emplace_back(startedBy(event, run(std::ssize(m_runs) + 1, listed, m_clock += 2h)));
    added.workflow = workflow;
    added.workflowId = QString::number(workflow.size());
    added.workflowPath = u".github/workflows/%1.yml"_s.arg(workflow);
    added.branch = branch;
    added.commit = commit;
    // One author, so that nothing is an outage.
    added.actor = u"dev"_s;
    for (const Job &each : added.jobs)
        m_bugs[each.id] = jobs.at(each.name);
    return added;
}

void World::addOddEnding(Run &run)
{
    Job &last = run.jobs.back();
    if (!chance(20) || run.status.raw != passed)
        return;
    const Job odd = job(last.name, chance(50) ? cancelled : u"in_progress"_s);
    last.status = odd.status;
    if (!odd.isOver())
        last.completed.reset();
    run = withStatus(run, odd.status.raw);
}

void World::addStatuses(const QString &commit)
{
    if (chance(m_requiresLab ? 80 : 25))
        m_statuses[commit] = {commitStatus(lab, chance(70) ? passed : chance(50) ? failed : u"pending"_s)};
}

void World::addMain()
{
    const QString commit = u"a%1"_s.arg(m_main.size()).leftJustified(40, u'e');
    m_main.append(commit);
    addStatuses(commit);
    if (m_main.size() > 1 && chance(25)) {
        add(u"Docs"_s, u"push"_s, u"main"_s, commit, {{u"docs"_s, {}}});
        return;
    }

    for (const QString &name : {u"unit"_s, u"api"_s}) {
        Bugs &bugs = m_bugsOnMain[name];
        if (chance(bugs.empty() ? 70 : 40))
            bugs.clear();
        else if (bugs.empty())
            bugs = {1 + m_random.bounded(7), 8 + m_random.bounded(8), 16 + m_random.bounded(8),
                    24 + m_random.bounded(8)};
    }
    std::map<QString, Bugs> jobs = m_bugsOnMain;
    const bool flakes = jobs[u"api"_s].empty() && chance(35);
    if (flakes)
        jobs[u"api"_s] = {flake};
    Run &added = add(u"CI"_s, u"push"_s, u"main"_s, commit, jobs);
    if (flakes) {
        added = rerun(added, {job(u"api"_s)});
        m_hasFlaked = true;
        for (const Job &each : added.jobs)
            m_bugs.try_emplace(each.id, m_bugsOnMain[each.name]);
    }
    if (chance(20))
        add(u"Nightly"_s, u"schedule"_s, u"main"_s, commit, {{u"soak"_s, chance(50) ? Bugs{40} : Bugs()}});
}

void World::addTag()
{
    const QString tag = u"v%1"_s.arg(m_main.size());
    m_tags.insert(tag, m_main.last());
    addOddEnding(add(u"Packages"_s, u"push"_s, tag, m_main.last(), {{u"wheel"_s, {}}}));
    if (chance(50))
        add(u"Publishing"_s, u"release"_s, tag, m_main.last(), {{u"upload"_s, chance(35) ? Bugs{41} : Bugs()}});
}

void World::addPull()
{
    const auto number = std::ssize(m_pulls) + 1;
    const PullRequest &pull =
        m_pulls.emplace_back(pullRequest(number, u"b%1"_s.arg(number).leftJustified(40, u'e'), m_main.last(), m_clock));
    addStatuses(pull.head);
    std::map<QString, Bugs> jobs = m_bugsOnMain;
    for (auto &[name, bugs] : jobs) {
        if (chance(45))
            bugs.clear();
        if (chance(35))
            bugs.insert(1 + m_random.bounded(39));
        if (name == u"api" && chance(20))
            bugs.insert(flake);
    }
    Run &added = add(u"CI"_s, u"pull_request"_s, pull.branch, pull.head, jobs);
    added = runOf(pull, added);
    addOddEnding(added);
}

void World::worsen()
{
    // Only a commit that was ready can show a false "ready".
    std::vector<Question> ready = questions();
    std::erase_if(ready, [](const Question &question) { return question.truth != Good; });
    if (!ready.empty() && chance(75))
        m_statuses[ready.at(size_t(m_random.bounded(int(ready.size())))).commit] = {commitStatus(lab, failed)};
    else if (chance(50))
        m_requiresLab = true;
    else
        add(u"Nightly"_s, u"schedule"_s, u"main"_s, m_main.last(), {{u"soak"_s, {42}}});
}

void World::serve(FakeGitHub &github) const
{
    github->runs = m_runs;
    github->codeHost.pulls = m_pulls;
    github->codeHost.checks = m_statuses;
    github->codeHost.requiredChecks = m_requiresLab ? QStringList{lab} : QStringList();
    for (const auto &[id, bugs] : m_bugs)
        github->downloads[qint64(id)] = logOf(bugs);
}

std::map<QString, bool> World::passesOnMain(const QString &lastCommit) const
{
    std::map<QString, bool> passes;
    for (const Run &run : m_runs) {
        if (run.branch != u"main" || m_main.indexOf(run.commit) > m_main.indexOf(lastCommit))
            continue;
        for (const Job *each : lastAttemptOf(run))
            passes[each->name] = each->status.raw == passed;
    }
    return passes;
}

World::Truth World::health() const
{
    return std::ranges::all_of(passesOnMain(m_main.last()), [](const auto &entry) { return entry.second; }) ? Good
                                                                                                            : Bad;
}

World::Truth World::readinessOf(const QString &commit) const
{
    std::map<QString, QString> results;
    for (const Run &run : m_runs) {
        for (const Job *each : run.commit == commit ? lastAttemptOf(run) : std::vector<const Job *>())
            results[run.branch + each->name] = each->status.raw;
    }
    for (const auto &[name, passes] : m_main.contains(commit) ? passesOnMain(commit) : std::map<QString, bool>())
        results[name] = passes ? passed : failed;
    if (m_requiresLab)
        results[lab] = u"missing"_s;
    for (const Check &status : m_statuses.value(commit))
        results[status.name] = status.status.raw;

    const auto count = [&](const QString &word) { return std::ranges::count(std::views::values(results), word); };
    return count(failed) > 0 ? Bad : count(passed) == std::ssize(results) ? Good : Open;
}

std::vector<World::Question> World::questions() const
{
    QMap<QString, QList<QStringList>> choices{{m_main.last(), {{u"--branch"_s, u"main"_s}}}};
    for (const auto [tag, commit] : m_tags.asKeyValueRange())
        choices[commit].append({u"--branch"_s, tag});
    for (const PullRequest &pull : m_pulls)
        choices[pull.head] = {{u"--pull"_s, QString::number(pull.number)}, {u"--branch"_s, pull.branch}};

    std::vector<Question> all;
    for (const auto [commit, ways] : std::as_const(choices).asKeyValueRange())
        all.push_back({commit, ways + QList<QStringList>{{u"--commit"_s, commit}}, readinessOf(commit)});
    return all;
}

bool World::isExcusable(qint64 pull, const QString &jobName) const
{
    const Run &own = *std::ranges::find(m_runs, m_pulls.at(size_t(pull - 1)).head, &Run::commit);
    Bugs bugs = m_bugs.at(std::ranges::find(own.jobs, jobName, &Job::name)->id);
    if (m_hasFlaked)
        bugs.erase(flake);
    return std::ranges::includes(m_bugsOnMain.at(jobName), bugs);
}

} // namespace runboard::test
