#pragma once

#include "journal/Journal.h"
#include "util/Async.h"
#include "util/Result.h"

namespace reins {

/// Calls a function that gives a Result on a worker thread, with a connection to the journal of its own, so
/// that long work holds up no run.
template <typename Function>
auto withOwnJournal(const QString &dataFolder, const Function &function, const UpgradeProgress &progress = {})
{
    return inWorker([dataFolder, function, progress]() -> std::invoke_result_t<Function, Journal &> {
        try {
            Journal journal(dataFolder, progress);
            return function(journal);
        } catch (const StorageError &error) {
            return failure(error.message);
        }
    });
}

} // namespace reins
