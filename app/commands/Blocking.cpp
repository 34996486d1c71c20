#include "commands/Blocking.h"

#include "agent/Effects.h"

namespace reins {

namespace {

Task<CommandResult> awaitBlockingWork(QFuture<CommandResult> future)
{
    co_return co_await future;
}

} // namespace

decltype(Command::run) blocking(BlockingWork work)
{
    return [work = std::move(work)](const QJsonObject &args, Effects &effects) {
        return awaitBlockingWork(inWorker([work, args, stop = effects.stopToken()] {
            const Result<CommandResult> result = work(args, stop);
            return result ? *result : CommandResult::failed(result.error());
        }));
    };
}

} // namespace reins
