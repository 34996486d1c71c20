#pragma once

#include "util/Async.h"

#include <QTest>

namespace reins::test {

/// Runs the event loop until the future has its value.
template <typename T>
T await(const QFuture<T> &future)
{
    if (!QTest::qWaitFor([&future] { return future.isFinished(); }, 120'000))
        qFatal("A future never finished.");
    return future.result();
}

template <typename T>
T await(Task<T> task)
{
    return QCoro::waitFor(std::move(task));
}

} // namespace reins::test
