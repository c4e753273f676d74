#include "models/index/queries.h"

#include "models/store/datadirectory.h"

namespace runboard {

Queries::Queries(const DataDirectory &directory)
    : m_index(directory)
{
    m_thread.setMaxThreadCount(1);
    m_thread.setExpiryTimeout(-1);
}

Queries::~Queries()
{
    // Writes do not ask whether they are cancelled, so none is lost.
    m_isClosing = true;
    m_thread.waitForDone();
}

void Queries::observe(const std::function<bool()> &isCancelled)
{
    const auto progressed = [this](const IndexProgress &progress) {
        QMetaObject::invokeMethod(this, [this, progress] {
            m_progress = progress;
            emit progressChanged();
        });
    };
    m_index.setObserver({[this, isCancelled] { return m_isClosing || isCancelled(); }, progressed});
}

void Queries::endProgress()
{
    if (isIdle() && std::exchange(m_progress, std::nullopt))
        emit progressChanged();
}

void Queries::indexInBackground(ProjectId id)
{
    m_backlog.insert(id);
    if (!m_isAdvancing)
        advance();
}

void Queries::advance()
{
    m_isAdvancing = !m_backlog.empty();
    if (!m_isAdvancing)
        return endProgress();
    const ProjectId id = m_backlog.extract(m_backlog.begin()).value();
    const auto step = [this, id] {
        observe([] { return false; });
        // A query will meet the same failure, and report it.
        const bool hasMore = m_index.advance(id).value_or(false);
        QMetaObject::invokeMethod(this, [this, id, hasMore] {
            if (hasMore)
                m_backlog.insert(id);
            advance();
        });
    };
    m_thread.start(step, -1);
}

} // namespace runboard
