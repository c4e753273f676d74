#pragma once

#include <QFutureWatcher>
#include <QPointer>
#include <memory>

namespace runboard {

namespace detail {
/// One for each answer that has not been handed over yet.
std::shared_ptr<void> countAnswer();
} // namespace detail

/// Whether any answer of `whenReady()` or a `Request` is still on its way.
bool areAnswersPending();

/// Hands the future's result to `done` on the thread of `context`, unless it is cancelled or `context` is gone by then.
/// `QFuture::then()` would do, but in Qt 6.4 it does not survive its context.
template <typename Value, typename Receive>
QFutureWatcherBase *whenReady(const QFuture<Value> &future, QObject *context, Receive done)
{
    auto *watcher = new QFutureWatcher<Value>(context);
    QObject::connect(watcher, &QFutureWatcherBase::finished, watcher,
                     [watcher, done = std::move(done), count = detail::countAnswer()]() mutable {
                         const std::shared_ptr<void> counted = std::move(count);
                         watcher->deleteLater();
                         if (!watcher->isCanceled())
                             done(watcher->future().takeResult());
                     });
    watcher->setFuture(future);
    return watcher;
}

/// A question of which only the latest asking matters. Asking again, or destroying it, cancels the work under way.
class Request
{
public:
    Request() = default;
    ~Request() { cancel(); }
    Q_DISABLE_COPY_MOVE(Request)

    template <typename Value, typename Receive>
    void start(const QFuture<Value> &future, Receive done)
    {
        cancel();
        m_watcher = whenReady(future, &m_context, [this, done = std::move(done)](Value &&value) {
            m_watcher.clear();
            done(std::move(value));
        });
    }

    void cancel();
    bool isUnderway() const { return !m_watcher.isNull(); }

private:
    QObject m_context;
    QPointer<QFutureWatcherBase> m_watcher;
};

} // namespace runboard
