#include "util/Async.h"

#include <QCoreApplication>
#include <QTimer>

namespace reins {

QThreadPool *workerPool()
{
    static QThreadPool pool;
    static QThreadPool *const configured = [] {
        pool.setMaxThreadCount(std::max(16, QThread::idealThreadCount()));
        // Workers use the application, if only to translate, so they must end before it.
        qAddPostRoutine([] { pool.waitForDone(); });
        return &pool;
    }();
    return configured;
}

Task<> sleepFor(std::chrono::milliseconds delay, std::stop_token stop)
{
    Completion<bool> woken;
    const auto wake = [&woken] { woken.complete(true); };
    const QObject timerOwner;
    QTimer::singleShot(delay, &timerOwner, wake);
    const std::stop_callback onStop(stop, wake);
    co_await woken.future();
}

} // namespace reins
