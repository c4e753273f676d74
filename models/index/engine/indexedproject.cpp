#include "models/index/engine/indexedproject.h"

#include "models/domain/projects/watched.h"
#include "models/store/projects.h"
#include "models/store/workflowfiles.h"

#include <SQLiteCpp/Transaction.h>

namespace runboard::indexing {

IndexedProject::IndexedProject(Connections &connections, const IndexObserver &observer, ProjectId id)
    : m_connections(connections)
    , m_observer(observer)
    , m_project(must(store::project(store(), id)))
    , m_workflows(must(store::workflows(store(), id)))
    , m_reader(store(), m_project)
    , m_idOf(sql(), id)
    , m_textOf(sql(), connections.file.texts())
    , m_digest(sql(), "SELECT value FROM digests WHERE id = ?")
{
    size_t hash = qHashMulti(0, must(store::workflowFilesSignature(store(), id)), watchedBranches(m_project),
                             m_project.abilities.namesSupersededRuns);
    for (const Workflow &workflow : m_workflows) {
        if (!workflow.name.isEmpty())
            m_workflowNames.insert(workflow.id, workflow.name);
        const AxisSettings axes = m_project.preferences.axes.value(workflow.id);
        hash = qHashMulti(hash, workflow.id, workflow.name, workflow.path, workflow.active, workflow.lapsed,
                          m_project.follows(workflow.id), watchedBranches(m_project, workflow.id), axes.pattern,
                          axes.names.keys(), axes.names.values());
    }
    m_context = qint64(hash);
}

Explainer &IndexedProject::explainer()
{
    std::optional<Explainer> &explainer = m_connections.explainer;
    if (!explainer || explainer->isFull() || m_connections.explainerIsFor != std::pair(id(), m_context)) {
        explainer.emplace(store(), m_project);
        m_connections.explainerIsFor = {id(), m_context};
    }
    return *explainer;
}

void IndexedProject::transact(bool writes, const std::function<void()> &work)
{
    stopIfCancelled();
    if (m_connections.file.isInTransaction())
        return work();
    using enum SQLite::TransactionBehavior;
    SQLite::Transaction transaction(sql(), writes ? IMMEDIATE : DEFERRED);
    if (m_connections.file.isReplaced())
        throw Interference();
    work();
    transaction.commit();
}

void IndexedProject::writeInAnyContext(const std::function<void()> &work)
{
    transact(true, work);
}

void IndexedProject::read(const std::function<void()> &work)
{
    transact(false, [&] {
        if (!Query(sql(), "SELECT 1 FROM projects WHERE project = ? AND context = ?").with(id(), m_context).nextRow())
            throw Interference();
        work();
    });
}

void IndexedProject::write(const std::function<void()> &work)
{
    transact(true, [&] { read(work); });
}

void IndexedProject::stopIfCancelled() const
{
    if (m_observer.isCancelled())
        throw Failure{{Error::Kind::Cancelled}};
}

void IndexedProject::reportProgress(qint64 remaining, qint64 total) const
{
    constexpr qint64 fewestRunsNoticed = 200;
    if (remaining >= fewestRunsNoticed)
        m_observer.progressed({m_project.name, total - remaining, total});
}

QByteArray IndexedProject::digestBytes(qint64 id)
{
    if (!m_digest.with(id).nextRow())
        throwDamaged();
    QByteArray bytes = m_digest.bytes();
    m_digest.finish();
    return bytes;
}

} // namespace runboard::indexing
