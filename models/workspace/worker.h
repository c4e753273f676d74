#pragma once

#include <QObject>
#include <QPointer>
#include <QThreadPool>

namespace runboard {

/// Does work off the GUI thread and hands the result back on it. With one thread, work is done in order.
class Worker : public QObject
{
public:
    explicit Worker(int threads)
    {
        m_pool.setMaxThreadCount(threads);
        m_pool.setExpiryTimeout(-1);
    }

    ~Worker() override { m_pool.waitForDone(); }

    /// `work` must take what it needs by value. `done` gets its result, unless `context` is gone by then.
    template <typename Work, typename Receive>
    void run(QObject *context, Work work, Receive done)
    {
        ++m_pending;
        m_pool.start([this, work = std::move(work), done = std::move(done), alive = QPointer(context)] {
            QMetaObject::invokeMethod(this, [this, result = work(), done, alive] {
                if (alive)
                    done(result);
                --m_pending;
            });
        });
    }

    bool isIdle() const { return m_pending == 0; }

private:
    QThreadPool m_pool;
    int m_pending = 0;
};

/// Numbers requests, so that an answer to any but the latest is dropped.
class LatestOnly
{
public:
    template <typename Receive>
    auto operator()(Receive done)
    {
        return [this, number = ++m_latest, done = std::move(done)](const auto &result) {
            if (number == m_latest)
                done(result);
        };
    }

    void dropAll() { ++m_latest; }

private:
    quint64 m_latest = 0;
};

} // namespace runboard
