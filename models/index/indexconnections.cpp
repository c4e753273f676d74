// The part of Index that opens the store and the index file, and recovers from their faults.

#include "models/index/engine/follower.h"
#include "models/index/index.h"
#include "models/store/datadirectory.h"
#include "models/store/projects.h"

#include "models/store/codehostrecords.h"
#include <QScopeGuard>
#include <QThread>
#include <sqlite3.h>

namespace runboard {

using namespace indexing;

namespace {

constexpr qsizetype mostTextsCached = 50'000;

} // namespace

Index::Index(const DataDirectory &directory)
    : m_directory(std::make_unique<DataDirectory>(directory))
{
}

Index::~Index() = default;

Done Index::withConnections(const std::function<void(Connections &)> &work)
{
    const QString path = m_directory->indexFile();
    for (bool wasDiscarded = false;;) {
        try {
            if (!m_connections || m_connections->store.isReplaced() || m_connections->file.isReplaced()) {
                m_connections.reset();
                // The store first, which prepares the folder.
                Database store = must(m_directory->openStore());
                m_connections = std::make_unique<Connections>(std::move(store), IndexFile(*m_directory));
            }
            if (m_connections->file.texts().size() > mostTextsCached)
                m_connections->file.texts().clear();
            const auto forgetUncommittedTexts = qScopeGuard([this] {
                if (std::uncaught_exceptions() > 0)
                    m_connections->file.texts().clear();
            });
            work(*m_connections);
            // What was read between its transactions may be of an index that was being rebuilt.
            if (m_connections->file.isReplaced())
                return failure(Error::Kind::Busy, Tr::tr("The index was rebuilt meanwhile. Try again."));
            return {};
        } catch (const Failure &thrown) {
            return failure(thrown.error);
        } catch (const Interference &) {
            QThread::yieldCurrentThread();
        } catch (const SQLite::Exception &exception) {
            const int code = exception.getErrorCode();
            // A generic error is a table or a column that is not there.
            const bool isDamage =
                code == SQLITE_CORRUPT || code == SQLITE_NOTADB || code == SQLITE_ERROR || code == SQLITE_CONSTRAINT;
            if (isDamage && !std::exchange(wasDiscarded, true)) {
                m_connections.reset();
                if (Done discarded = m_directory->discardIndex(); !discarded)
                    return discarded;
            } else if (code != SQLITE_BUSY) {
                return failure(
                    Error::Kind::Storage,
                    Tr::tr("Cannot use the index %1 (%2). Check that its folder is writable and the disk is not full.")
                        .arg(path, QString::fromUtf8(exception.what())));
            }
        }
        if (m_observer.isCancelled())
            return failure(Error::Kind::Cancelled);
    }
}

Done Index::withProject(ProjectId id, const std::function<void(IndexedProject &)> &work)
{
    return withConnections([&](Connections &connections) {
        IndexedProject project(connections, m_observer, id);
        followStore(project);
        work(project);
    });
}

Result<Database *> Index::openStore()
{
    return withConnections([](Connections &) {}).map([this] { return &m_connections->store; });
}

Result<std::vector<Project>> Index::projects()
{
    return openStore().and_then([](Database *open) { return store::projects(*open); });
}

Done Index::remove(ProjectId id)
{
    m_connections.reset();
    return m_directory->openStore().and_then([&](Database store) { return m_directory->removeProject(store, id); });
}

Result<std::vector<Workflow>> Index::workflows(ProjectId id)
{
    return openStore().and_then([&](Database *open) { return store::workflows(*open, id); });
}

Result<HistorySize> Index::sizeOf(ProjectId id)
{
    return openStore().and_then([&](Database *open) { return store::sizeOf(*open, id); });
}

Done Index::editPreferences(ProjectId id, const std::function<void(Preferences &)> &edit)
{
    return openStore().and_then([&](Database *open) { return store::editPreferences(*open, id, edit); });
}

Done Index::chooseWorkflows(ProjectId id, const QStringList &workflowIds)
{
    return openStore().and_then([&](Database *open) { return store::chooseWorkflows(*open, id, workflowIds); });
}

Done Index::editNoticeLedger(ProjectId id, const std::function<void(NoticeLedger &)> &edit)
{
    return openStore().and_then([&](Database *open) { return store::editNoticeLedger(*open, id, edit); });
}

} // namespace runboard
