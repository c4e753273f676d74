#include "tests/support/sandbox.h"

#include "models/monitor/syncenvironment.h"
#include "models/providers/address.h"
#include "models/providers/registry.h"
#include "models/store/projects.h"
#include "tests/support/testing.h"

#include <QTimer>

namespace runboard::test {

void MemoryKeychain::read(const QString &host, QObject *context, std::function<void(std::optional<QByteArray>)> done)
{
    QTimer::singleShot(0, context, [secret = secrets.value(host), done = std::move(done)] { done(secret); });
}

void MemoryKeychain::write(const QString &host, const QByteArray &secret, QObject *context,
                           std::function<void(bool)> done)
{
    secrets.insert(host, secret);
    QTimer::singleShot(0, context, [done = std::move(done)] { done(true); });
}

Sandbox::Sandbox(std::vector<Run> runs)
    : github(std::move(runs))
{
}

SyncEnvironment Sandbox::environment()
{
    return syncEnvironment(directory(), network, [time = now, leap = slept] { return time + leap->load(); });
}

ProjectId Sandbox::project()
{
    if (!m_project)
        m_project =
            must(ProjectSync(environment(), token, {}).add(must(parseAddress(github.address(), {})).project)).id;
    return *m_project;
}

SyncReport Sandbox::sync(const SyncRequest &request)
{
    return ProjectSync(environment(), token, {}).sync(project(), request);
}

SnapshotPtr Sandbox::snapshot(const Filter &filter)
{
    return snapshotOf(DataDirectory(folder.path(), vocabularyOf), project(), filter, now);
}

std::vector<Run> history(int count, int jobs, Seconds gap)
{
    std::vector<Job> shards;
    for (int shard = 1; shard <= jobs; ++shard)
        shards.push_back(job(u"test (%1)"_s.arg(shard), passed, {u"note %1"_s.arg(shard)}));
    std::vector<Run> runs;
    for (int number = 1; number <= count; ++number)
        runs.push_back(run(number, shards, noon - gap * (count - number)));
    return runs;
}

void Sandbox::editPreferences(const std::function<void(Preferences &)> &edit)
{
    Database database = must(directory().openStore());
    must(store::editPreferences(database, must(store::projects(database)).at(0).id, edit));
}

} // namespace runboard::test
