#pragma once

#include "models/index/index.h"

#include <QObject>
#include <QPromise>
#include <QThreadPool>
#include <QtConcurrentRun>
#include <atomic>
#include <set>

namespace runboard {

class DataDirectory;

/// The `Index` for a thread that must not wait. Work is done in the order in which it was asked for, on one other
/// thread, which indexes history while there is none. Cancelling a future stops its query.
class Queries : public QObject
{
    Q_OBJECT

public:
    explicit Queries(const DataDirectory &directory);
    ~Queries() override;

    /// As in `ask(&Index::trends, scope, job)`. Any function of an `Index &` will do.
    template <typename Question, typename... Arguments>
    auto ask(const Question &question, const Arguments &...arguments)
    {
        using Answer = std::invoke_result_t<Question, Index &, const Arguments &...>;
        const auto answer = [=, this](QPromise<Answer> &promise) {
            observe([&] { return promise.isCanceled(); });
            promise.addResult(std::invoke(question, m_index, arguments...));
            QMetaObject::invokeMethod(this, &Queries::endProgress);
        };
        return QtConcurrent::run(&m_thread, answer);
    }

    void indexInBackground(ProjectId id);

    /// Present while there is much to index.
    const std::optional<IndexProgress> &progress() const { return m_progress; }
    bool isIdle() const { return m_backlog.empty() && !m_isAdvancing; }

signals:
    void progressChanged();

private:
    void observe(const std::function<bool()> &isCancelled);
    void advance();
    void endProgress();

    /// Touched only on its thread.
    Index m_index;
    std::set<ProjectId> m_backlog;
    bool m_isAdvancing = false;
    std::optional<IndexProgress> m_progress;
    std::atomic<bool> m_isClosing = false;
    QThreadPool m_thread;
};

} // namespace runboard
