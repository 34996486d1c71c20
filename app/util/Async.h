#pragma once

#include <QCoroFuture>
#include <QCoroTask>
#include <QFutureWatcher>
#include <QtConcurrentRun>

#include <chrono>
#include <stop_token>

namespace reins {

/// A coroutine that starts at once. It takes values, or references to what outlives it, and returns only
/// locals and temporaries, since QCoro moves from whatever co_return names.
template <typename T = void>
using Task = QCoro::Task<T>;

/// Threads for blocking work. Commands mostly wait, so there are more of these than cores.
QThreadPool *workerPool();

/// Runs blocking work off the calling thread: `const auto text = co_await inWorker([path] { ... });`
template <typename Function>
auto inWorker(Function function)
{
    return QtConcurrent::run(workerPool(), std::move(function));
}

/// Ends after the delay, or soon after a stop is requested.
Task<> sleepFor(std::chrono::milliseconds delay, std::stop_token stop);

/// Hands a future's value to a callback on the owner's thread, unless the owner has gone by then.
template <typename T, typename Callback>
void onReady(const QFuture<T> &future, QObject *owner, const Callback &callback)
{
    auto *watcher = new QFutureWatcher<T>(owner);
    QObject::connect(watcher, &QFutureWatcherBase::finished, owner, [watcher, callback] {
        watcher->deleteLater();
        if (!watcher->isCanceled())
            callback(watcher->result());
    });
    watcher->setFuture(future);
}

/// A value that a callback supplies later. The first one counts, and whoever awaits future() wakes through
/// the event loop, never inside the callback.
template <typename T>
class Completion
{
public:
    Completion() { m_promise.start(); }

    [[nodiscard]] QFuture<T> future() const { return m_promise.future(); }

    void complete(T value)
    {
        if (m_done.exchange(true))
            return;
        m_promise.addResult(std::move(value));
        m_promise.finish();
    }

private:
    QPromise<T> m_promise;
    std::atomic_bool m_done = false;
};

} // namespace reins
