#include "agent/Command.h"

namespace reins {

Task<CommandResult> finishStaged(QFuture<StagedCommand> staging)
{
    const StagedCommand staged = co_await staging;
    if (staged.isQuick)
        co_return staged.finish();
    co_return co_await inWorker(staged.finish);
}

} // namespace reins
