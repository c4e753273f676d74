#include "tests/support/servicebench.h"

#include "models/net/apiclient.h"
#include "models/providers/recognition.h"
#include "models/providers/registry.h"
#include "tests/support/testing.h"

namespace runboard::test {

void ServiceBench::reset()
{
    m_box = std::make_unique<Sandbox>();
    m_project.reset();
}

void ServiceBench::serve(const QString &provider, std::vector<Run> runs)
{
    m_provider = provider;
    m_server = std::make_unique<FakeCi>(provider);
    (*m_server)->runs = std::move(runs);
}

void ServiceBench::answer(const QString &pattern, HttpReply reply)
{
    const FakeGitHub::Access server = m_server->operator->();
    server->faults.insert(server->faults.begin(), {pattern, std::move(reply)});
}

void ServiceBench::answer(const QString &pattern, QByteArray body)
{
    body.replace("NOON", QByteArray::number(epochSeconds(noon) * 1000)).replace("ORIGIN", origin().toUtf8());
    answer(pattern, HttpReply{200, {}, body.replace('`', '\x22')});
}

QString ServiceBench::origin() const
{
    return QUrl(m_server->address()).toString(QUrl::RemovePath);
}

QStringList ServiceBench::requests(const QString &part)
{
    return (*m_server)->requests.filter(part);
}

ProjectSync ServiceBench::syncer()
{
    return {m_box->environment(), m_box->token, {}};
}

Result<Project> ServiceBench::add(const QString &page)
{
    Result<Project> added = recognise(QUrl(m_server->address() + page), m_provider, {}, m_box->network)
                                .and_then([this](const Address &address) { return syncer().add(address.project); });
    if (added)
        m_project = added->id;
    return added;
}

SnapshotPtr ServiceBench::synced(const QString &page)
{
    if (!m_project)
        must(add(page));
    for (const Error &problem : syncer().sync(*m_project, {}).problems)
        QTest::qFail(qPrintable(problem.message), __FILE__, __LINE__);
    return snapshotOf(m_box->directory(), *m_project, {}, m_box->now);
}

std::unique_ptr<Provider> ServiceBench::connected()
{
    const Project project = must(Index(m_box->directory()).projects()).at(0);
    std::unique_ptr<Provider> provider = findService(m_provider)->connect(project, {m_box->network, m_box->token});
    provider->hints().assign(project.marks.hints);
    return provider;
}

Done ServiceBench::act(Action action, const RunId &run, std::optional<JobId> job)
{
    return connected()->act(action, {run, job}, {});
}

QString ServiceBench::jobsOf(const ExplainedRunPtr &run)
{
    QStringList jobs;
    for (const Execution *each : run->latestJobs())
        jobs.append(each->label() + u'=' + outcomeKey(each->outcome));
    jobs.sort();
    return jobs.join(u' ');
}

} // namespace runboard::test
