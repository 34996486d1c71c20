#include "util/Async.h"

#include "util/OpenSsl.h"

#include <QCoreApplication>
#include <QTimer>

namespace reins {

/// Qt's wait for a thread returns before the thread has freed its OpenSSL state, which libgit2 and TLS give
/// it. OpenSSL's own clean-up at exit would then free that state a second time.
static void turnOffOpenSslCleanup()
{
    OPENSSL_init_crypto(OPENSSL_INIT_NO_ATEXIT, nullptr);
}
Q_CONSTRUCTOR_FUNCTION(turnOffOpenSslCleanup)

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
