#pragma once

#include "util/Async.h"

#include <exception>
#include <vector>

namespace reins {

/// The values of tasks that run side by side, in order. Every task is awaited even if one throws, so nothing
/// is still in flight when the first exception is thrown on.
template <typename T>
Task<QList<T>> awaitAll(std::vector<Task<T>> tasks)
{
    QList<T> values;
    std::exception_ptr firstException;
    for (Task<T> &task : tasks) {
        try {
            values.append(co_await std::move(task));
        } catch (...) {
            if (!firstException)
                firstException = std::current_exception();
        }
    }
    if (firstException)
        std::rethrow_exception(firstException);
    co_return values;
}

} // namespace reins
