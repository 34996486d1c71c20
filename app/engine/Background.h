#pragma once

#include "engine/Engine.h"
#include "engine/EngineThread.h"

namespace reins {

/// Calls a function on the engine's thread, and gives its Result.
template <typename Function>
auto callOn(EngineThread *host, const Function &function)
{
    auto done = std::make_shared<Completion<std::invoke_result_t<Function>>>();
    QMetaObject::invokeMethod(host, [done, function] {
        try {
            done->complete(function());
        } catch (const StorageError &error) {
            done->complete(failure(error.message));
        }
    });
    return done->future();
}

/// Calls a function that gives a Result on a worker thread, with a connection to the journal of its own, so
/// that long work holds up no run.
template <typename Function>
auto withOwnJournal(const QString &dataFolder, const Function &function)
{
    return inWorker([dataFolder, function]() -> std::invoke_result_t<Function, Journal &> {
        try {
            Journal journal(dataFolder);
            return function(journal);
        } catch (const StorageError &error) {
            return failure(error.message);
        }
    });
}

template <typename T>
Task<> passOn(QFuture<T> work, std::shared_ptr<Completion<T>> done)
{
    done->complete(co_await work);
}

/// The same, begun after the calls already made of the engine, which lives until it has ended.
template <typename Function>
auto inBackground(Engine &engine, const Function &function)
{
    auto done = std::make_shared<Completion<std::invoke_result_t<Function, Journal &>>>();
    QMetaObject::invokeMethod(engine.host(), [&engine, function, done] {
        engine.host()->keepAliveFor(passOn(withOwnJournal(engine.dataFolder(), function), done));
    });
    return done->future();
}

} // namespace reins
