#pragma once

#include "models/index/engine/digests.h"
#include "models/index/engine/explainer.h"
#include "models/index/engine/indexfile.h"
#include "models/index/engine/indexobserver.h"
#include "models/store/codehostrecords.h"

#include "models/analysis/errors/rulematcher.h"
#include "models/analysis/tests/testcatalogue.h"
#include <set>

namespace runboard::indexing {

/// What an `Index` keeps from one query to the next.
struct Connections
{
    Database store;
    IndexFile file;
    /// For the project and context that needed one last.
    std::optional<Explainer> explainer;
    std::pair<ProjectId, qint64> explainerIsFor;
    /// The projects whose runs have been compared with the store's since they last changed.
    std::set<ProjectId> verified;
    /// For the project that needed one last.
    std::pair<ProjectId, TestCatalogue> testCatalogue;
    /// The rules of known issues, so that one that has run out of time gets no more.
    std::map<std::tuple<QStringList, bool, bool>, RuleMatcher> matchers;
};

/// One project in the store and in the index, for the length of one query.
class IndexedProject
{
public:
    IndexedProject(Connections &connections, const IndexObserver &observer, ProjectId id);

    ProjectId id() const { return m_project.id; }
    const Project &project() const { return m_project; }
    const std::vector<Workflow> &workflows() const { return m_workflows; }
    /// A hash of all that is not a run and that conclusions depend on: workflows, their files, axes and watched
    /// branches.
    qint64 context() const { return m_context; }

    Connections &connections() { return m_connections; }
    Database &store() { return m_connections.store; }
    RunReader &storedRuns() { return m_reader; }
    SqlConnection &sql() { return m_connections.file.sql(); }
    Explainer &explainer();

    /// These run `work` in a transaction, or in the one that is open.
    void read(const std::function<void()> &work);
    void write(const std::function<void()> &work);
    /// For the write that makes `context()` the index's.
    void writeInAnyContext(const std::function<void()> &work);

    void stopIfCancelled() const;
    void reportProgress(qint64 remaining, qint64 total) const;

    qint64 idOf(const QString &text) { return m_idOf(text); }
    /// Without adding it. An unknown text gives an id that no row has.
    qint64 find(const QString &text) { return m_idOf.find(text).value_or(-2); }
    QString textOf(qint64 id) { return m_textOf(id); }

    template <typename Value>
    QByteArray packed(const Value &value)
    {
        return pack(value, m_idOf);
    }
    template <typename Value>
    Value unpacked(const QByteArray &bytes)
    {
        return unpack<Value>(bytes, m_textOf, m_workflowNames);
    }
    template <typename Digest>
    Digest digest(Owner owner, qint64 row)
    {
        return unpacked<Digest>(digestBytes(firstDigestId<Digest>(owner) + row));
    }

    void giveWorkflowName(Run &run) const { run.workflow = m_workflowNames.value(run.workflowId, run.workflow); }

    template <typename Record>
    std::vector<Record> records(const store::RecordQuery &query)
    {
        return must(store::records<Record>(store(), m_project, query));
    }
    template <typename Record>
    std::optional<Record> record(const store::RecordQuery &query = {})
    {
        return must(store::record<Record>(store(), m_project, query));
    }

private:
    void transact(bool writes, const std::function<void()> &work);
    QByteArray digestBytes(qint64 id);

    Connections &m_connections;
    const IndexObserver &m_observer;
    Project m_project;
    std::vector<Workflow> m_workflows;
    QHash<QString, QString> m_workflowNames;
    qint64 m_context = 0;
    RunReader m_reader;
    TextWriter m_idOf;
    TextReader m_textOf;
    Query m_digest;
};

} // namespace runboard::indexing
